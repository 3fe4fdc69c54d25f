#include "lsp/server.hpp"

#include <algorithm>
#include <istream>
#include <nlohmann/json.hpp>
#include <span>

#include "lsp/protocol/framing.hpp"
#include "lsp/protocol/methods.hpp"

namespace reliquary::tools::lsp {
namespace {

using protocol::ErrorCode;
using protocol::Json;
using protocol::ResponseError;

constexpr std::size_t max_batch_messages = 256;
constexpr std::size_t max_batch_reads = 256;
constexpr std::streamsize max_bytes_per_read = 16 << 10;

// Blocks only until the first byte arrives. Returns an empty string at the end of `input`.
std::string read_available_bytes(std::istream& input) {
  std::string bytes(max_bytes_per_read, '\0');
  if (!input.get(bytes[0])) return "";
  bytes.resize(1 + static_cast<std::size_t>(input.readsome(&bytes[1], max_bytes_per_read - 1)));
  return bytes;
}

// A received message, or why it could not be parsed.
using ParsedMessage = Expected<Json>;

ParsedMessage parse_message(const Expected<std::string>& text) {
  if (!text) return Error{text.error()};
  try {
    return Json::parse(*text);
  } catch (const Json::exception& error) {
    return Error{std::string{error.what()}.substr(0, 300)};
  }
}

bool is_id(const Json& id) { return id.is_number_integer() || id.is_string(); }

const Json& get_member(const Json& message, const char* key) {
  static const Json absent;
  return message.contains(key) ? message[key] : absent;
}

bool is_cancelled(const Json& id, std::span<const ParsedMessage> later_messages) {
  return std::ranges::any_of(later_messages, [&](const ParsedMessage& other) {
    return other && get_member(*other, "method") == "$/cancelRequest" &&
           get_member(get_member(*other, "params"), "id") == id;
  });
}

}  // namespace

class Server::Session {
 public:
  Session(std::ostream& output, const ServerOptions& options)
      : output_{output},
        state_{{options.files ? options.files : disk_files(), options.mod_search_paths},
               [this](Json message) { send_message(std::move(message)); }} {}

  bool process_messages(std::istream& input) {
    std::vector<ParsedMessage> batch;
    bool is_open = true;
    for (std::size_t read_count = 0; is_open; ++read_count) {
      const std::string bytes = read_available_bytes(input);
      is_open = !bytes.empty();
      for (const Expected<std::string>& text : framer_.consume_bytes(bytes))
        batch.push_back(parse_message(text));
      const bool is_batch_full =
          batch.size() >= max_batch_messages || read_count >= max_batch_reads;
      if (!batch.empty() && (is_batch_full || input.rdbuf()->in_avail() <= 0)) break;
    }
    for (std::size_t index = 0; index < batch.size() && !has_exited_; ++index) {
      handle_message(batch[index], std::span{batch}.subspan(index + 1));
    }
    if (!has_exited_) publish_if_running();
    return is_open && !has_exited_ && output_.good();
  }

  [[nodiscard]] bool is_shut_down() const { return phase_ == Phase::shut_down; }

 private:
  enum class Phase : std::uint8_t { starting, running, shut_down };

  void send_message(Json message) {
    message["jsonrpc"] = "2.0";
    protocol::write_message(output_, message.dump(-1, ' ', false, Json::error_handler_t::replace));
  }

  void send_error(const Json& id, ErrorCode code, const std::string& message) {
    send_message(
        {{"id", is_id(id) ? id : nullptr}, {"error", {{"code", code}, {"message", message}}}});
  }

  // Shows an exception of `action` to the user, since there is no request to respond to.
  template <class Action>
  void run_and_report_errors(const std::string& description, Action action) {
    try {
      action();
    } catch (const std::exception& error) {
      show_message(state_, protocol::MessageType::error, description + " failed: " + error.what());
    }
  }

  void publish_if_running() {
    if (phase_ != Phase::running) return;
    run_and_report_errors("Checking the mods", [&] { publish_diagnostics(state_); });
  }

  void handle_message(const ParsedMessage& parsed, std::span<const ParsedMessage> later_messages) {
    if (!parsed) return send_error(nullptr, ErrorCode::parse_error, parsed.error());
    const Json& message = *parsed;
    const Json& id = get_member(message, "id");
    const Json& method = get_member(message, "method");
    if (method.is_null() && (message.contains("result") || message.contains("error"))) return;
    if (get_member(message, "jsonrpc") != "2.0" || !method.is_string() ||
        (message.contains("id") && !is_id(id))) {
      return send_error(
          id, ErrorCode::invalid_request,
          "a message must be an object with `jsonrpc` \"2.0\", a `method` and, in a request, "
          "an integer or a string as `id`");
    }
    const auto& name = method.get_ref<const std::string&>();
    if (!is_id(id)) return dispatch_notification(name, get_member(message, "params"));
    if (is_cancelled(id, later_messages) && name != "initialize" && name != "shutdown") {
      return send_error(id, ErrorCode::request_cancelled, "the request was cancelled");
    }
    try {
      send_message({{"id", id}, {"result", dispatch_request(name, get_member(message, "params"))}});
    } catch (const ResponseError& error) {
      send_error(id, error.code, error.what());
    } catch (const Json::exception& error) {
      send_error(id, ErrorCode::invalid_params, error.what());
    } catch (const std::exception& error) {
      send_error(id, ErrorCode::internal_error, error.what());
    }
  }

  void dispatch_notification(const std::string& method, const Json& params) {
    has_exited_ = method == "exit";
    if (phase_ != Phase::running) return;
    run_and_report_errors(method, [&] { handle_notification(state_, method, params); });
  }

  Json dispatch_request(const std::string& method, const Json& params) {
    if (phase_ == Phase::shut_down)
      throw ResponseError{ErrorCode::invalid_request, "the server has shut down"};
    if (method == "initialize") {
      if (phase_ == Phase::running)
        throw ResponseError{ErrorCode::invalid_request, "`initialize` was already received"};
      Json result = handle_initialize(state_, params);
      phase_ = Phase::running;
      return result;
    }
    if (phase_ == Phase::starting)
      throw ResponseError{ErrorCode::server_not_initialized,
                          "`initialize` must be the first request"};
    // A response follows the diagnostics of the edits that preceded its request.
    publish_if_running();
    if (method != "shutdown") return handle_request(state_, method, params);
    phase_ = Phase::shut_down;
    return nullptr;
  }

  std::ostream& output_;
  protocol::Framer framer_;
  protocol::ServerState state_;
  Phase phase_ = Phase::starting;
  bool has_exited_ = false;
};

Server::Server(std::ostream& output, const ServerOptions& options)
    : session_{std::make_unique<Session>(output, options)} {}

Server::~Server() = default;

bool Server::process_messages(std::istream& input) { return session_->process_messages(input); }

int Server::get_exit_status() const { return session_->is_shut_down() ? 0 : 1; }

int serve(std::istream& input, std::ostream& output, const ServerOptions& options) {
  Server server{output, options};
  while (server.process_messages(input)) {
  }
  return server.get_exit_status();
}

}  // namespace reliquary::tools::lsp
