#include "support/source.hpp"

#include <algorithm>

#include "support/characters.hpp"

namespace reliquary::support {
namespace {

constexpr std::size_t checkpoint_distance = 256;
constexpr std::size_t excerpt_radius = 160;  // bytes to either side

}  // namespace

Source::Position Source::advance_position(Position from, std::size_t begin, std::size_t end) const {
  for (std::size_t offset = std::max(begin, get_bom_length(text_)); offset < end; ++offset) {
    const char c = text_[offset];
    if (c == '\n' || (c == '\r' && text_[offset + 1] != '\n')) {
      from = {from.line + 1, 1};
    } else if (c != '\r' && !is_utf8_continuation(c)) {
      ++from.column;
    }
  }
  return from;
}

Source::Position Source::compute_position(std::size_t offset) const {
  std::call_once(indexed_, [this] {
    checkpoints_.emplace_back();
    for (std::size_t offset = checkpoint_distance; offset <= text_.size();
         offset += checkpoint_distance) {
      checkpoints_.push_back(
          advance_position(checkpoints_.back(), offset - checkpoint_distance, offset));
    }
  });
  const std::size_t index = offset / checkpoint_distance;
  return advance_position(checkpoints_[index], index * checkpoint_distance, offset);
}

Location Source::locate(std::uint32_t begin, std::uint32_t end) const {
  const auto size = static_cast<std::uint32_t>(text_.size());
  const auto start = static_cast<std::uint32_t>(get_bom_length(text_));
  begin = std::clamp(begin, start, size);
  end = std::clamp(end, begin, size);

  std::size_t from = begin;
  while (from > start && !is_line_end(text_[from - 1]) && begin - from < excerpt_radius) --from;
  while (from < begin && is_utf8_continuation(text_[from])) ++from;
  std::size_t to = begin;
  while (to < size && !is_line_end(text_[to]) && to - begin < excerpt_radius) ++to;
  while (to > begin && is_utf8_continuation(text_[to])) --to;

  const Position first = compute_position(begin);
  const Position last = compute_position(end);
  return {.file = path_,
          .line = first.line,
          .column = first.column,
          .end_line = last.line,
          .end_column = last.column,
          .begin = begin,
          .end = end,
          .excerpt = text_.substr(from, to - from),
          .excerpt_column = compute_position(from).column};
}

}  // namespace reliquary::support
