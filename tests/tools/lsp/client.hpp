#pragma once

#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "lsp/server.hpp"

namespace reliquary::test {

namespace lsp = tools::lsp;

using Json = nlohmann::json;
// File contents by path, relative to the workspace.
using Files = std::map<std::string, std::string>;
using Lines = std::vector<std::string>;

std::string frame_message(const std::string& content);
std::vector<Json> parse_messages(const std::string& output);

// An LSP client whose workspace is `/w` on an in-memory file system. In a document's text, `$`
// marks the cursor and is removed.
class Client {
 public:
  explicit Client(Files files, const Json& capabilities = Json::object(),
                  const std::string& root = "file:///w");

  static std::string get_uri(const std::string& path);

  void notify(const std::string& method, const Json& params);
  // Returns the whole response.
  Json request(const std::string& method, const Json& params);
  // Sends the request `textDocument/<method>` for the cursor position.
  Json request_at_cursor(const std::string& method, Json params = Json::object());

  // Opens the file, or replaces its text if it is open.
  void set_text(const std::string& path, std::string text);
  // Opens the file with the cursor where `marked`, which has a `$`, first occurs.
  void set_cursor(const std::string& path, const std::string& marked);
  void close_file(const std::string& path);
  // Writes a file without notifying the server. An empty `text` deletes the file.
  void write_file(const std::string& path, const std::string& text);
  void apply_edit(const Json& workspace_edit);

  [[nodiscard]] std::string get_text(const std::string& path) const;
  // Returns the path, one-based line and text, as in "m/a.yaml:2 Relic".
  [[nodiscard]] std::string format_location(const Json& location) const;
  // Returns the formatted location and the code of each diagnostic.
  [[nodiscard]] Lines format_diagnostics() const;
  std::set<std::string> get_completion_labels();
  std::string get_hover();

  std::map<std::string, Json> diagnostics;  // by URI
  std::vector<Json> other_messages;         // the server's other notifications and requests

 private:
  class MutableFileSystem;
  Json send(Json message);

  Files disk_files_;
  Files open_files_;
  std::shared_ptr<MutableFileSystem> disk_;
  std::ostringstream output_;
  lsp::Server server_;
  Json cursor_;
  int last_id_ = 0;
};

}  // namespace reliquary::test
