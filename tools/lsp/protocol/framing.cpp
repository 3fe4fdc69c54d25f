#include "lsp/protocol/framing.hpp"

#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <format>
#include <ostream>
#include <utility>

#include "common/text.hpp"
#include "lsp/source/text.hpp"

namespace reliquary::tools::lsp::protocol {
namespace {

constexpr std::size_t max_header_bytes = 4096;
constexpr int max_json_depth = 64;
constexpr int max_json_values = 1'000'000;

// Returns the text after `field`. A field may start anywhere in `line`, because surplus content
// precedes it if the previous Content-Length was too small.
std::optional<std::string_view> find_field_value(std::string_view line, std::string_view field) {
  const std::size_t offset = line.rfind(field);
  if (offset == std::string_view::npos) return {};
  return line.substr(offset + field.size());
}

std::optional<std::uint64_t> parse_length(std::string_view digits) {
  std::uint64_t length = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), length);
  if (error != std::errc{} || end != digits.data() + digits.size()) return {};
  return length;
}

// Returns the code unit of the `\uXXXX` at `offset`, or 0.
unsigned get_escaped_code_unit(std::string_view json, std::size_t offset) {
  unsigned unit = 0;
  if (offset + 6 <= json.size() && json.substr(offset, 2) == "\\u") {
    std::from_chars(&json[offset + 2], &json[offset + 2] + 4, unit, 16);
  }
  return unit;
}

// Replaces each lone surrogate, which the JSON parser rejects, in the string that opens at
// `offset`. U+FFFD has the same UTF-16 length, so positions stay valid. Returns the closing quote's
// offset.
std::size_t replace_lone_surrogates(std::string& json, std::size_t offset) {
  for (++offset; offset < json.size() && json[offset] != '"'; ++offset) {
    if (json[offset] != '\\') continue;
    const unsigned unit = get_escaped_code_unit(json, offset);
    if ((unit & 0xfc00) == 0xd800 && (get_escaped_code_unit(json, offset + 6) & 0xfc00) == 0xdc00) {
      offset += 6;
    } else if ((unit & 0xf800) == 0xd800) {
      json.replace(offset + 2, 4, "fffd");
    }
    ++offset;
  }
  return offset;
}

Expected<std::string> sanitize_json(std::string json) {
  int depth = 0;
  int value_count = 0;
  for (std::size_t offset = 0; offset < json.size(); ++offset) {
    const char c = json[offset];
    if (c == '"') offset = replace_lone_surrogates(json, offset);
    if (c == ']' || c == '}') --depth;
    if ((c == '[' || c == '{') && ++depth > max_json_depth) {
      return Error{std::format("the message is nested more than {} levels deep", max_json_depth)};
    }
    if ((c == ',' || c == '[' || c == '{') && ++value_count > max_json_values) {
      return Error{std::format("the message has more than {} values", max_json_values)};
    }
  }
  return json;
}

}  // namespace

std::vector<Expected<std::string>> Framer::consume_bytes(std::string_view bytes) {
  std::vector<Expected<std::string>> messages;
  while (!bytes.empty()) {
    std::size_t consumed_count = 1;
    if (content_) {
      consumed_count = std::min<std::size_t>(bytes.size(), *header_->length - content_->size());
      content_->append(bytes, 0, consumed_count);
    } else if (bytes[0] != '\n') {
      if (bytes[0] != '\r' && !source::is_blank(bytes[0])) line_ += bytes[0];
      if (line_.size() == 2 * max_header_bytes) line_.erase(0, max_header_bytes);
    } else if (!line_.empty()) {
      read_field();
    } else if (header_) {
      if (const Expected<void> status = end_header(); !status) {
        messages.emplace_back(Error{status.error()});
      }
    }
    bytes.remove_prefix(consumed_count);
    if (content_ && content_->size() == *header_->length) messages.push_back(end_content());
  }
  return messages;
}

void Framer::read_field() {
  const std::string line = to_lower_case(std::exchange(line_, {}));
  if (!header_) header_ = Header{};
  if (const auto digits = find_field_value(line, "content-length:")) {
    header_->length = parse_length(*digits);
  } else if (const auto charset = find_field_value(
                 find_field_value(line, "content-type:").value_or(""), "charset=")) {
    header_->is_utf8 = find_field_value(*charset, "utf-8") || find_field_value(*charset, "utf8");
  }
}

// A length above the limit may be wrong, so the content is searched for the next header.
Expected<void> Framer::end_header() {
  const std::optional<std::uint64_t> length = header_->length;
  if (length && *length <= max_message_bytes) {
    content_.emplace();
    is_skipping_ = false;
    return {};
  }
  header_.reset();
  if (length) {
    is_skipping_ = true;
    return Error{std::format("the message is larger than {} MiB", max_message_bytes >> 20)};
  }
  if (is_skipping_) return {};
  return Error{"the message has no valid Content-Length"};
}

Expected<std::string> Framer::end_content() {
  std::string content = *std::exchange(content_, {});
  if (!std::exchange(header_, {})->is_utf8) return Error{"the message's charset is not UTF-8"};
  content += ' ';  // utfcpp throws if the text ends inside a character
  return sanitize_json(utf8::replace_invalid(content));
}

void write_message(std::ostream& output, std::string_view content) {
  output << std::format("Content-Length: {}\r\n\r\n", content.size()) << content << std::flush;
}

}  // namespace reliquary::tools::lsp::protocol
