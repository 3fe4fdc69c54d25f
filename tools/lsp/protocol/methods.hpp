#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

#include "lsp/workspace/workspace.hpp"

namespace reliquary::tools::lsp::protocol {

using Json = nlohmann::json;

enum class ErrorCode : std::int32_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  server_not_initialized = -32002,
  request_cancelled = -32800,
  request_failed = -32803
};

// Thrown to respond to a request with an error.
struct ResponseError : std::runtime_error {
  ResponseError(ErrorCode error_code, const std::string& message)
      : runtime_error{message}, code{error_code} {}

  ErrorCode code;
};

struct ClientCapabilities {
  bool markdown_hover = false;
  bool hierarchical_symbols = false;
  bool document_changes = false;
  bool code_action_literals = false;  // otherwise the client reads a code action as a command
  bool apply_edit = false;
  bool related_information = false;
  bool watched_files = false;
};

// The state that the protocol's methods share.
struct ServerState {
  workspace::Workspace workspace;
  std::function<void(Json)> send_message;  // takes a request or notification without `jsonrpc`
  ClientCapabilities capabilities{};
  std::int32_t last_request_id = 0;
  std::size_t published_revision = 0;
  std::map<std::string, std::string> published_diagnostics{};  // as JSON text, by URI
};

// The only command. Its argument is a WorkspaceEdit, which the server asks the client to apply.
inline constexpr std::string_view apply_fix_command = "reliquary.applyFix";

enum class MessageType : std::uint8_t { error = 1, warning, info };

void show_message(const ServerState& state, MessageType type, const std::string& message);

// Returns the InitializeResult.
Json handle_initialize(ServerState& state, const Json& params);
// Ignores an unknown `method`.
void handle_notification(ServerState& state, std::string_view method, const Json& params);
// Returns the result, or throws a ResponseError.
Json handle_request(ServerState& state, std::string_view method, const Json& params);
// Sends the diagnostics of each file in which they have changed.
void publish_diagnostics(ServerState& state);

}  // namespace reliquary::tools::lsp::protocol
