#include "serialization/wire.hpp"

#include <format>
#include <msgpack/null_visitor.hpp>
#include <msgpack/parse.hpp>
#include <msgpack/unpack.hpp>

namespace reliquary::serialization {
namespace {

using TokenKind = WireReader::TokenKind;
using Token = WireReader::Token;

constexpr int max_depth = 8;

// Lists one top-level value's tokens, and refuses the kinds of value that no writer uses.
struct Tokenizer : msgpack::null_visitor {
  Tokenizer(std::vector<Token>& list, const char* first, std::size_t limit)
      : tokens{list}, start{first}, max_tokens{limit} {}

  bool add(TokenKind kind, std::uint32_t size, std::uint64_t value = 0) {
    const Token token{kind, size, value};
    tokens.push_back(token);
    if (tokens.size() <= max_tokens) return true;
    throw DecodeError{std::format("a value exceeds the limit of {} elements", max_tokens)};
  }
  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): msgpack finds these by name
  bool visit_positive_integer(std::uint64_t value) { return add(TokenKind::positive, 0, value); }
  bool visit_negative_integer(std::int64_t value) {
    return add(TokenKind::negative, 0, static_cast<std::uint64_t>(value));
  }
  bool visit_str(const char* data, std::uint32_t size) {
    return add(TokenKind::text, size, size == 0 ? 0 : static_cast<std::uint64_t>(data - start));
  }
  bool start_array(std::uint32_t size) {
    return ++depth <= max_depth && add(TokenKind::array, size);
  }
  bool start_map(std::uint32_t size) { return ++depth <= max_depth && add(TokenKind::map, size); }
  bool end_array() { return --depth >= 0; }
  bool end_map() { return --depth >= 0; }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)
  static bool visit_nil() { return false; }
  static bool visit_boolean(bool /*value*/) { return false; }
  static bool visit_float32(float /*value*/) { return false; }
  static bool visit_float64(double /*value*/) { return false; }
  static bool visit_bin(const char* /*data*/, std::uint32_t /*size*/) { return false; }
  static bool visit_ext(const char* /*data*/, std::uint32_t /*size*/) { return false; }

  std::vector<Token>& tokens;
  const char* start;
  std::size_t max_tokens;
  int depth = 0;
};

[[noreturn]] void throw_unexpected_value(std::size_t offset) {
  throw DecodeError{std::format("the value that ends at byte {} has the wrong form", offset)};
}

}  // namespace

void WireReader::tokenize_next_value() {
  tokens_.clear();
  next_ = 0;
  const auto* data = reinterpret_cast<const char*>(bytes_.data());
  Tokenizer tokenizer{tokens_, data, max_tokens_};
  if (!msgpack::parse(data, bytes_.size(), offset_, tokenizer)) {
    throw DecodeError{std::format("it is truncated or corrupt at byte {}", offset_)};
  }
}

const Token& WireReader::read_token(TokenKind kind) {
  const Token& token = read_token();
  if (token.kind != kind) throw_unexpected_value(offset_);
  return token;
}

std::size_t WireReader::read_array() { return read_token(TokenKind::array).size; }

void WireReader::read_array(std::size_t size) {
  if (read_array() != size) throw_unexpected_value(offset_);
}

void WireReader::read_map(std::size_t size) {
  if (read_token(TokenKind::map).size != size) throw_unexpected_value(offset_);
}

void WireReader::expect_text(std::string_view name) {
  if (read_text() != name) throw DecodeError{std::format("`{}` is missing", name)};
}

std::string_view WireReader::read_text() {
  const Token& token = read_token(TokenKind::text);
  return {reinterpret_cast<const char*>(bytes_.data()) + token.value, token.size};
}

std::uint64_t WireReader::read_unsigned() { return read_token(TokenKind::positive).value; }

std::int64_t WireReader::read_integer(std::int64_t min_value, std::int64_t max_value) {
  const Token& token = read_token();
  const auto value = static_cast<std::int64_t>(token.value);
  if (token.kind != (value < 0 ? TokenKind::negative : TokenKind::positive))
    throw_unexpected_value(offset_);
  if (value < min_value || value > max_value) {
    throw DecodeError{std::format("the number {} before byte {} is out of range", value, offset_)};
  }
  return value;
}

}  // namespace reliquary::serialization
