#include "lsp/source/positions.hpp"

#include <algorithm>
#include <reliquary/assert.hpp>

#include "lsp/source/text.hpp"

namespace reliquary::tools::lsp::source {
namespace {

// Returns the UTF-16 length of the character that starts with `c`, and 0 for a continuation byte.
std::uint32_t count_code_units(char c) {
  const auto byte = static_cast<unsigned char>(c);
  if (byte >= 0xf0) return 2;
  return (byte & 0xc0) == 0x80 ? 0 : 1;
}

}  // namespace

LineIndex::LineIndex(std::string_view text, std::size_t first_offset)
    : text_{text}, line_offsets_{first_offset}, last_offset_{first_offset} {
  RELIQUARY_ASSERT(first_offset <= text.size());
  for (std::size_t offset = find_line_end(text, first_offset); offset < text.size();
       offset = find_line_end(text, offset)) {
    offset += text.substr(offset, 2) == "\r\n" ? 2 : 1;
    line_offsets_.push_back(offset);
  }
}

std::size_t LineIndex::to_offset(Position position) const {
  if (position.line >= line_offsets_.size()) return text_.size();
  std::size_t offset = line_offsets_[position.line];
  for (std::uint32_t remaining = position.character; offset < text_.size(); ++offset) {
    if (is_line_break(text_[offset]) || count_code_units(text_[offset]) > remaining) break;
    remaining -= count_code_units(text_[offset]);
  }
  return offset;
}

Position LineIndex::to_position(std::size_t offset) {
  offset = std::clamp(offset, line_offsets_.front(), text_.size());
  const auto line_begin = std::ranges::upper_bound(line_offsets_, offset) - 1;
  const auto line = static_cast<std::uint32_t>(line_begin - line_offsets_.begin());
  if (line != last_position_.line) {
    last_position_ = {line, 0};
    last_offset_ = *line_begin;
  }
  while (last_offset_ < offset) last_position_.character += count_code_units(text_[last_offset_++]);
  while (last_offset_ > offset) last_position_.character -= count_code_units(text_[--last_offset_]);
  return last_position_;
}

}  // namespace reliquary::tools::lsp::source
