#pragma once

#include <iosfwd>
#include <memory>
#include <reliquary/files.hpp>
#include <string>
#include <vector>

namespace reliquary::tools::lsp {

struct ServerOptions {
  std::vector<std::string> mod_search_paths{};  // more directories to search for required mods
  std::shared_ptr<const FileSystem> files{};    // the disk if null
};

// One session of the Language Server Protocol 3.17. It never writes a file.
class Server {
 public:
  Server(std::ostream& output, const ServerOptions& options);
  ~Server();

  // Blocks until a message arrives, handles all available messages, then publishes diagnostics, so
  // a burst of keystrokes costs one load. Returns false when the session has ended.
  bool process_messages(std::istream& input);
  // Returns 0 if the client sent `shutdown`, and otherwise 1.
  [[nodiscard]] int get_exit_status() const;

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

// Runs a whole session, and returns its exit status.
int serve(std::istream& input, std::ostream& output, const ServerOptions& options = {});

}  // namespace reliquary::tools::lsp
