#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "lsp/protocol/encoding.hpp"
#include "lsp/protocol/methods.hpp"
#include "lsp/source/paths.hpp"

namespace reliquary::tools::lsp::protocol {
namespace {

using workspace::Workspace;

constexpr std::size_t max_diagnostics_per_file = 500;

constexpr std::string_view server_capabilities = R"({
  "positionEncoding": "utf-16",
  "textDocumentSync": {"openClose": true, "change": 2, "save": true},
  "completionProvider": {"triggerCharacters": [".", "[", "{", "(", "<", "="]},
  "hoverProvider": true,
  "definitionProvider": true,
  "referencesProvider": true,
  "documentSymbolProvider": true,
  "workspaceSymbolProvider": true,
  "codeActionProvider": true,
  "renameProvider": true,
  "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}}
})";

// Watches every path: a mod may name any file as an icon, and a deleted directory is one event.
constexpr std::string_view watch_request = R"({
  "id": "watch",
  "method": "client/registerCapability",
  "params": {"registrations": [{
    "id": "watch",
    "method": "workspace/didChangeWatchedFiles",
    "registerOptions": {"watchers": [{"globPattern": "**/*"}]}
  }]}
})";

// Returns the value at the JSON pointer `pointer`, or null.
Json find_json_value(const Json& params, const std::string& pointer) {
  const Json::json_pointer path{pointer};
  return params.contains(path) ? params[path] : Json();
}

ClientCapabilities decode_capabilities(const Json& client) {
  const Json formats = find_json_value(client, "/textDocument/hover/contentFormat");
  const auto is_set = [&](const std::string& pointer) {
    const Json value = find_json_value(client, pointer);
    return value == true || value.is_object();
  };
  return {.markdown_hover = formats.is_array() && !formats.empty() && formats.front() == "markdown",
          .hierarchical_symbols =
              is_set("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
          .document_changes = is_set("/workspace/workspaceEdit/documentChanges"),
          .code_action_literals = is_set("/textDocument/codeAction/codeActionLiteralSupport"),
          .apply_edit = is_set("/workspace/applyEdit"),
          .related_information = is_set("/textDocument/publishDiagnostics/relatedInformation"),
          .watched_files = is_set("/workspace/didChangeWatchedFiles/dynamicRegistration")};
}

// `workspaceFolders` takes precedence over `rootUri`, and that over `rootPath`.
Json decode_workspace_folders(const Json& params) {
  if (Json folders = find_json_value(params, "/workspaceFolders"); !folders.empty()) return folders;
  Json root = find_json_value(params, "/rootUri");
  if (const Json path = find_json_value(params, "/rootPath"); root.is_null() && path.is_string()) {
    root = source::path_to_uri(path.get<std::string>());
  }
  return root.is_null() ? Json::array() : Json::array({{{"uri", root}}});
}

void change_buffer(Workspace& workspace, const std::string& path, const Json& params) {
  const auto entry = workspace.get_buffers().get_all().find(path);
  if (entry == workspace.get_buffers().get_all().end())
    throw std::runtime_error{path + " is not open"};
  workspace::Buffer buffer{entry->second.text, entry->second.uri,
                           params.at("textDocument").at("version")};
  for (const Json& edit : params.at("contentChanges")) {
    const auto& text = edit.at("text").get_ref<const std::string&>();
    std::size_t begin = 0;
    std::size_t end = buffer.text.size();
    if (edit.contains("range") && !edit["range"].is_null()) {
      const source::LineIndex lines{buffer.text};
      begin = lines.to_offset(decode_position(edit["range"].at("start")));
      end = lines.to_offset(decode_position(edit["range"].at("end")));
      if (end < begin) throw std::runtime_error{"`range.end` precedes `range.start`"};
    }
    buffer.text.replace(begin, end - begin, text);
  }
  workspace.set_buffer(path, std::move(buffer));
}

void open_buffer(Workspace& workspace, const std::string& path, const Json& params) {
  const Json& document = params.at("textDocument");
  workspace.set_buffer(path, {document.at("text"), document.at("uri"), document.at("version")});
}

Json encode_diagnostics(Encoder& encoder, std::vector<const Diagnostic*> diagnostics) {
  const std::size_t count = diagnostics.size();
  if (count > max_diagnostics_per_file) {
    std::ranges::stable_sort(diagnostics, {}, &Diagnostic::severity);
    diagnostics.resize(max_diagnostics_per_file);
  }
  Json list = Json::array();
  for (const Diagnostic* diagnostic : diagnostics)
    list.push_back(encoder.encode_diagnostic(*diagnostic));
  if (count > diagnostics.size()) {
    list.push_back({{"range", list.back()["range"]},
                    {"severity", 3},
                    {"source", "reliquary"},
                    {"message", std::format("{} more are not shown; `reliquary check` lists all",
                                            count - diagnostics.size())}});
  }
  return list;
}

}  // namespace

void show_message(const ServerState& state, MessageType type, const std::string& message) {
  state.send_message(
      {{"method", "window/showMessage"}, {"params", {{"type", type}, {"message", message}}}});
}

Json handle_initialize(ServerState& state, const Json& params) {
  const Json& client = params.at("capabilities");
  state.capabilities = decode_capabilities(client);
  for (const Json& folder : decode_workspace_folders(params)) {
    if (const auto path = decode_path(folder)) state.workspace.add_root(*path);
  }
  Json result_capabilities = Json::parse(server_capabilities);
  if (find_json_value(client, "/textDocument/rename/prepareSupport") == true) {
    result_capabilities["renameProvider"] = {{"prepareProvider", true}};
  }
  if (!state.capabilities.code_action_literals) {
    result_capabilities["executeCommandProvider"]["commands"].push_back(apply_fix_command);
  }
  return {{"capabilities", std::move(result_capabilities)},
          {"serverInfo", {{"name", "reliquary"}}}};
}

void handle_notification(ServerState& state, std::string_view method, const Json& params) {
  Workspace& workspace = state.workspace;
  const auto get_path = [&] { return decode_path(params.at("textDocument")); };
  if (method == "initialized") {
    if (state.capabilities.watched_files) state.send_message(Json::parse(watch_request));
  } else if (method == "textDocument/didOpen") {
    if (const auto path = get_path()) open_buffer(workspace, *path, params);
  } else if (method == "textDocument/didChange") {
    if (const auto path = get_path()) change_buffer(workspace, *path, params);
  } else if (method == "textDocument/didClose") {
    if (const auto path = get_path()) workspace.remove_buffer(*path);
  } else if (method == "textDocument/didSave") {
    workspace.invalidate_all();
  } else if (method == "workspace/didChangeWatchedFiles") {
    for (const Json& event : params.at("changes")) {
      if (const auto path = decode_path(event)) workspace.invalidate_path(*path);
    }
  } else if (method == "workspace/didChangeWorkspaceFolders") {
    for (const Json& folder : params.at("event").at("removed")) {
      if (const auto path = decode_path(folder)) workspace.remove_root(*path);
    }
    for (const Json& folder : params.at("event").at("added")) {
      if (const auto path = decode_path(folder)) workspace.add_root(*path);
    }
  }
}

void publish_diagnostics(ServerState& state) {
  const std::size_t revision = state.workspace.get_revision();
  if (std::exchange(state.published_revision, revision) == revision) return;
  auto by_path = state.workspace.get_diagnostics();
  // Publish for each new version of a buffer, even if it has no diagnostics.
  for (const auto& [path, buffer] : state.workspace.get_buffers().get_all())
    by_path.try_emplace(path);
  Encoder encoder{state};
  std::map<std::string, Json> current;
  for (const auto& [uri, previous_json] : state.published_diagnostics) {
    current[uri] = {{"uri", uri}, {"diagnostics", Json::array()}};
  }
  std::map<std::string, std::string> published;
  for (const auto& [path, diagnostics] : by_path) {
    const std::string& uri = encoder.get_uri(path);
    if (diagnostics.empty() && published.contains(uri)) continue;
    Json& params =
        current[uri] = {{"uri", uri}, {"diagnostics", encode_diagnostics(encoder, diagnostics)}};
    if (Json version = encoder.get_version(path); !version.is_null()) params["version"] = version;
    published[uri] = params.dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  for (auto& [uri, params] : current) {
    const auto entry = published.find(uri);
    if (entry != published.end() && entry->second == state.published_diagnostics[uri]) continue;
    state.send_message(
        {{"method", "textDocument/publishDiagnostics"}, {"params", std::move(params)}});
  }
  state.published_diagnostics = std::move(published);
}

}  // namespace reliquary::tools::lsp::protocol
