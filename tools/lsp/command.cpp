#include "lsp/command.hpp"

#include <iostream>

#include "lsp/server.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace reliquary::tools::lsp {

int run_lsp(const LspOptions& options, Console& console) {
  if (&console.in == &std::cin) {
    // `in_avail` reports pending messages only if the stream has its own buffer.
    std::ios::sync_with_stdio(false);
#ifdef _WIN32
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
#endif
  }
  return serve(console.in, console.out, {options.mod_search_paths});
}

}  // namespace reliquary::tools::lsp
