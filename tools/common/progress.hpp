#pragma once

#include <mutex>
#include <stop_token>
#include <string>
#include <thread>

#include "common/console.hpp"

namespace reliquary::tools {

// A status line with a spinner, shown on a terminal once an operation has taken 200 ms. The
// destructor erases it, and nothing else may be printed before then.
class Progress {
 public:
  Progress(Console& console, std::string message);

  void set_message(std::string message);

 private:
  void draw_until_stopped(const std::stop_token& stop);

  Console& console_;
  std::mutex mutex_;
  std::string message_;
  std::jthread thread_;  // animates stages that report no progress; last, so it is joined first
};

}  // namespace reliquary::tools
