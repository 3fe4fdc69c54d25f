#include <nlohmann/json.hpp>
#include <sstream>

#include "lsp/server.hpp"
#include "targets.hpp"

namespace reliquary::fuzz {
namespace {

using Json = nlohmann::json;

// The only files that the server can access, whatever paths the input names.
const std::map<std::string, std::string> workspace{
    {"/m/mod.yaml", "name: m\n"},
    {"/m/a.yaml",
     "Coin: {is: Item, stack_size: 5}\nMonk:\n  is: Unit\n  abilities:\n    - Bag:\n"
     "        is: Inventory\n        slots: 1\n"
     "        allowed_items: [Any: {is: InventoryItem, item: Coin}]\n"},
    {"/m/b.nyan", "Gem(Item):\n    stack_size = 2\nMore<Gem>():\n    stack_size += 1\n"},
    {"/m/c.scenario", "spawn monk Monk\ngive monk Coin count=2\n"}};

// Each line of the input is a message, or if it starts with `!`, bytes of the stream itself.
std::string frame_messages(const std::string& input) {
  std::istringstream lines{input};
  std::ostringstream stream;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('!')) {
      stream << line.substr(1) << '\n';
    } else {
      stream << "Content-Length: " << line.size() << "\r\n\r\n" << line;
    }
  }
  return stream.str();
}

void run_session(const std::string& input) {
  std::istringstream input_stream{frame_messages(input)};
  std::ostringstream output_stream;
  static const auto files = memory_files(workspace);
  tools::lsp::serve(input_stream, output_stream, {.files = files});
  require(!output_stream.str().contains(R"("code":-32603)"),
          "no request ends in an internal error. " + output_stream.str());
}

std::string format_message_line(const std::string& method, const Json& params, bool is_request) {
  Json message{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}};
  if (is_request) message["id"] = 1;
  return message.dump() + "\n";
}

// For each file and request: open the file, insert a letter, and send the request.
Inputs make_seed_sessions() {
  const std::string initialize_line =
      format_message_line("initialize", Json::parse(R"({"rootUri": "file:///m",
    "capabilities": {"general": {"positionEncodings": ["utf-16"]},
                     "workspace": {"workspaceEdit": {"documentChanges": true}}}})"),
                          true);
  Inputs seeds{
      "!Content-Length: 3\r\n!\r\n!{}\n" + initialize_line +
      format_message_line("workspace/symbol", {{"query", "Co"}}, true) +
      format_message_line("$/cancelRequest", {{"id", 1}}, false) +
      format_message_line("workspace/didChangeWatchedFiles",
                          Json::parse(R"({"changes": [{"uri": "file:///m/a.yaml", "type": 2}]})"),
                          false) +
      format_message_line(
          "workspace/didChangeWorkspaceFolders",
          Json::parse(
              R"({"event": {"added": [{"uri": "file:///"}], "removed": [{"uri": "file:///m"}]}})"),
          false) +
      format_message_line("shutdown", {}, true) + format_message_line("exit", {}, false)};
  for (const auto& [path, text] : workspace) {
    const Json document{{"uri", "file://" + path}, {"version", 1}};
    Json opened = document;
    opened["text"] = text;
    const Json position{{"line", 0}, {"character", 2}};
    const Json range{{"start", position}, {"end", position}};
    const Json change{{"range", range}, {"text", "x"}};
    const std::string start =
        initialize_line +
        format_message_line("textDocument/didOpen", {{"textDocument", opened}}, false) +
        format_message_line("textDocument/didChange",
                            {{"textDocument", document}, {"contentChanges", Json::array({change})}},
                            false);
    for (const std::string request : {"codeAction", "completion", "definition", "documentSymbol",
                                      "hover", "prepareRename", "references", "rename"}) {
      const Json params{{"textDocument", document},
                        {"position", position},
                        {"range", range},
                        {"newName", "New"},
                        {"context", Json::object()}};
      const std::string method = "textDocument/" + request;
      seeds.push_back(start + format_message_line(method, params, true));
    }
    seeds.push_back(
        start + format_message_line("textDocument/didClose", {{"textDocument", document}}, false));
  }
  return seeds;
}

}  // namespace

const Target language_server{"lsp", run_session, make_seed_sessions};

}  // namespace reliquary::fuzz
