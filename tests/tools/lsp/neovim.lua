-- Runs an editing session in Neovim, with the configuration from docs/editors.md.

local root_directory = vim.fn.tempname() .. " é"

---@param path string
---@param lines string[]
local function write_file(path, lines)
  vim.fn.mkdir(vim.fn.fnamemodify(root_directory .. "/" .. path, ":h"), "p")
  vim.fn.writefile(lines, root_directory .. "/" .. path)
end

---@param path string
---@return string
local function get_buffer_text(path)
  local buffer = vim.fn.bufadd(root_directory .. "/" .. path)
  return table.concat(vim.fn.getbufline(buffer, 1, "$"), "\n")
end

---@param keys string
local function send_keys(keys)
  vim.api.nvim_input(keys)
end

-- Yields to Neovim's event loop between polls.
---@param description string
---@param condition fun(): boolean
local function wait_until(description, condition)
  local session = coroutine.running()
  for _ = 1, 1500 do
    if condition() then
      return
    end
    vim.defer_fn(function()
      coroutine.resume(session)
    end, 10)
    coroutine.yield()
  end
  error("timed out waiting for " .. description .. " at: " .. vim.api.nvim_get_current_line())
end

---@param line_number integer
---@param text string
local function wait_for_line(line_number, text)
  wait_until(text, function()
    return vim.fn.getline(line_number) == text and vim.fn.mode() == "n"
  end)
end

-- Diagnostics of an incomplete line may be published first.
---@param codes string[]
local function wait_for_diagnostics(codes)
  wait_until("the diagnostics " .. vim.inspect(codes), function()
    return vim.deep_equal(codes, vim.tbl_map(function(diagnostic)
      return diagnostic.code
    end, vim.diagnostic.get()))
  end)
end

local function set_up()
  local page = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
  assert(loadstring(page:match("```lua\n(.-)```")))()
  ---@param items table[]
  ---@param choose fun(item: table)
  vim.ui.select = function(items, _, choose)
    choose(items[1])
  end
  vim.o.shortmess = "aAcFstTW"
  vim.o.cmdheight = 8
  write_file("base/mod.yaml", { "name: base" })
  write_file("base/items.yaml", { "Coin: {is: Item}", "Relic:", "  is: Item" })
  write_file("base/relic.scenario", { "spawn relic Relic" })
  write_file("big/mod.yaml", { "name: big", "requires: [base]" })
  write_file("big/more.yaml", { "Cup: {is: Item}" })
  write_file("big/old.nyan", { "Bone(Relic):", "    pass" })
  vim.cmd("edit " .. vim.fn.fnameescape(root_directory .. "/big/more.yaml"))
  wait_until("the server", function()
    return next(vim.lsp.buf_get_clients(0)) ~= nil
  end)
end

local function test_quick_fix()
  send_keys("oGem: {name: 😀, is: Item, valeu: 5}<Esc>")
  wait_for_line(2, "Gem: {name: 😀, is: Item, valeu: 5}")
  wait_for_diagnostics({ "unknown-member" })
  local diagnostic = vim.diagnostic.get()[1]
  assert(vim.fn.getline(2):sub(diagnostic.col + 1, diagnostic.end_col) == "valeu")
  send_keys("gra")
  wait_for_line(2, "Gem: {name: 😀, is: Item, value: 5}")
  wait_for_diagnostics({})
end

local function test_completion()
  send_keys("GoShard: {is: Rel<C-x><C-o>")
  wait_until("a completion", function()
    return vim.fn.getline(3) == "Shard: {is: Relic"
  end)
  send_keys("}<Esc>")
  wait_for_line(3, "Shard: {is: Relic}")
end

local function test_definition()
  send_keys("hgd")
  wait_until("the definition", function()
    return vim.fn.expand("%:t") == "items.yaml" and vim.fn.line(".") == 2
  end)
end

local function test_rename()
  send_keys("grn")
  wait_until("the prompt", function()
    return vim.fn.getcmdline() == "Relic"
  end)
  send_keys("<C-u>Remains<CR>")
  wait_for_line(2, "Remains:")
  local items = get_buffer_text("base/items.yaml")
  assert(items == "Coin: {is: Item}\nRemains:\n  is: Item\n  aliases: [Relic]")
  assert(get_buffer_text("base/relic.scenario") == "spawn relic Remains")
  assert(get_buffer_text("big/old.nyan") == "Bone(Remains):\n    pass")
  assert(get_buffer_text("big/more.yaml"):match("Shard: {is: Remains}$"))
  vim.cmd("silent wall")
  local report = vim.fn.system({ "reliquary", "check", "--deny-warnings", root_directory })
  assert(vim.v.shell_error == 0, report)
end

vim.schedule(coroutine.wrap(function()
  local passed, failure = pcall(function()
    set_up()
    test_quick_fix()
    test_completion()
    test_definition()
    test_rename()
  end)
  vim.fn.delete(root_directory, "rf")
  io.stderr:write("\n", passed and "passed" or tostring(failure), "\n")
  vim.cmd(passed and "qall!" or "cquit")
end))
