#include "syntax/yaml/scalar_decoder.hpp"

#include <utf8.h>

#include <charconv>
#include <cstdint>
#include <iterator>
#include <new>
#include <utility>

#include "syntax/yaml/events.hpp"
#include "syntax/yaml/lexer.hpp"

namespace reliquary::yaml {
namespace {

class ScalarSink final : public EventSink {
 public:
  std::string value;  // reserved by the caller, so that handling an event cannot throw

  bool handle_event(const Event& event) noexcept override {
    if (event.kind != Event::Kind::scalar) return event.kind == Event::Kind::document;
    value.assign(event.value, std::min(event.value_length, value.capacity()));
    return false;
  }
};

// Returns the UTF-16 code unit of the `\uXXXX` that `text` starts with, or 0.
std::uint32_t parse_code_unit(std::string_view text) {
  std::uint32_t unit = 0;
  if (text.size() >= 6 && text.starts_with("\\u")) {
    std::from_chars(text.data() + 2, text.data() + 6, unit, 16);
  }
  return unit;
}

// yaml-cpp decodes `\_` and `\N` as Latin-1 and rejects the surrogate pairs of JSON. Appends such
// an escape at the start of `text` as UTF-8 and any other unchanged, and returns the bytes
// consumed.
std::size_t append_escape(std::string_view text, std::string& output) {
  const std::uint32_t high = parse_code_unit(text);
  const std::uint32_t low = high >> 10 == 0xD800 >> 10 ? parse_code_unit(text.substr(6)) : 0;
  if (low >> 10 == 0xDC00 >> 10) {
    utf8::unchecked::append(0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF),
                            std::back_inserter(output));
    return 12;
  }
  output += text[1] == '_' ? "\xC2\xA0" : text[1] == 'N' ? "\xC2\x85" : text.substr(0, 2);
  return 2;
}

}  // namespace

bool needs_decoding_workaround(std::string_view token) {
  token.remove_suffix(1);
  return support::is_line_end(token[token.find_last_not_of(" \t")]) || token.contains("\\_") ||
         token.contains("\\N");
}

std::expected<std::string, SourceRange> decode_scalar(std::string_view token) {
  const Lexer lexer{token};
  std::string input = "--- ";
  for (Offset offset = 0; offset < token.size();) {
    if (token[0] == '"' && token[offset] == '\\' && !lexer.is_line_end(offset + 1)) {
      offset += static_cast<Offset>(append_escape(token.substr(offset), input));
    } else {
      const char c = token[offset++];
      input += c == '\r' && lexer.peek(offset) != '\n' ? '\n' : c;
    }
  }
  // yaml-cpp drops line ends before a closing quote, unless a character follows them.
  const bool is_quoted = is_quote(token[0]);
  if (is_quoted) input.insert(input.size() - 1, "x");
  input += '\n';

  ScalarSink sink;
  sink.value.reserve(input.size() * 3 / 2);  // `\L` grows from two bytes to three
  const ParseStatus status = parse_events(input.data(), input.size(), SIZE_MAX, sink);
  if (status.kind == ParseStatus::Kind::out_of_memory) throw std::bad_alloc{};
  if (status.kind != ParseStatus::Kind::syntax_error) {
    if (is_quoted && !sink.value.empty()) sink.value.pop_back();
    return std::move(sink.value);
  }
  // The error is located just after the escape.
  const std::size_t end = std::min<std::size_t>(status.offset, input.size() - 3);
  const std::size_t backslash = std::min(input.rfind('\\', end - 1), end);
  const std::string escape = input.substr(backslash, end - backslash);
  const auto begin = static_cast<Offset>(token.contains(escape) ? token.find(escape) : 0);
  return std::unexpected{SourceRange{begin, begin + static_cast<Offset>(escape.size())}};
}

}  // namespace reliquary::yaml
