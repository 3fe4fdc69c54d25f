#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "scenario/analysis.hpp"

struct editline;
struct history;

namespace reliquary::tools::cli {

// Reads lines at the process's terminal, with editing, history and completion by Tab.
class Prompt {
 public:
  // Receives the line up to the cursor.
  using Completer = std::function<scenario::Completions(std::string_view)>;

  explicit Prompt(Completer completer);
  Prompt(const Prompt&) = delete;
  Prompt& operator=(const Prompt&) = delete;
  ~Prompt();

  // Returns nullopt at the end of input.
  std::optional<std::string> read();

 private:
  static unsigned char complete(editline* editor, int key);

  Completer completer_;
  editline* editor_;
  struct history* history_;
};

}  // namespace reliquary::tools::cli
