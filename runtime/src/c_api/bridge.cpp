#include "c_api/bridge.hpp"

namespace reliquary::c_api {

size_t write_text(std::string_view text, char* out, size_t capacity) noexcept {
  if (!out || capacity == 0) return text.size();
  size_t length = std::min(text.size(), capacity - 1);
  while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;
  out[text.copy(out, length)] = '\0';
  return text.size();
}

}  // namespace reliquary::c_api
