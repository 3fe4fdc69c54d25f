#include "common/progress.hpp"

#include <chrono>
#include <condition_variable>
#include <format>
#include <ostream>

namespace reliquary::tools {

Progress::Progress(Console& console, std::string message)
    : console_{console}, message_{std::move(message)} {
  if (!console.progress) return;
  thread_ = std::jthread{[this](const std::stop_token& stop) { draw_until_stopped(stop); }};
}

void Progress::set_message(std::string message) {
  const std::lock_guard lock{mutex_};
  message_ = std::move(message);
}

void Progress::draw_until_stopped(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds initial_delay{200};
  constexpr std::chrono::milliseconds frame_interval{100};
  constexpr std::string_view erase_line = "\r\x1b[K";
  constexpr std::string_view spinner = "|/-\\";
  std::condition_variable_any timer;
  std::unique_lock lock{mutex_};
  std::size_t frame_count = 0;
  while (!timer.wait_for(lock, stop, frame_count == 0 ? initial_delay : frame_interval,
                         [&] { return stop.stop_requested(); })) {
    console_.err << std::format("{}{} {}", erase_line, spinner[frame_count++ % spinner.size()],
                                message_)
                 << std::flush;
  }
  if (frame_count > 0) console_.err << erase_line << std::flush;
}

}  // namespace reliquary::tools
