#pragma once

#include <cstdint>
#include <limits>
#include <msgpack/pack.hpp>
#include <reliquary/world.hpp>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "support/inlining.hpp"

// MessagePack as saves and encoded commands use it.
namespace reliquary::serialization {

// Malformed input. The message is shown to the user.
class DecodeError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class WireWriter {
 public:
  WireWriter() = default;
  WireWriter(const WireWriter&) = delete;
  WireWriter& operator=(const WireWriter&) = delete;

  void write_array(std::size_t size) { packer_.pack_array(static_cast<std::uint32_t>(size)); }
  void write_map(std::size_t size) { packer_.pack_map(static_cast<std::uint32_t>(size)); }
  void write_integer(std::int64_t value) { packer_.pack_int64(value); }
  void write_unsigned(std::uint64_t value) { packer_.pack_uint64(value); }
  void write_fixed_width(std::uint64_t value) { packer_.pack_fix_uint64(value); }
  void write_text(std::string_view value) {
    packer_.pack_str(static_cast<std::uint32_t>(value.size()));
    write(value.data(), value.size());
  }
  void append(const WireWriter& other) {
    write(reinterpret_cast<const char*>(other.bytes().data()), other.size_);
  }

  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return {bytes_.data(), size_}; }
  [[nodiscard]] Bytes take_bytes() {
    bytes_.resize(size_);
    return std::move(bytes_);
  }

  // The packer's stream.
  RELIQUARY_INLINE void write(const char* data, std::size_t size) {
    if (size > bytes_.size() - size_) grow(size);
    std::copy_n(data, size, reinterpret_cast<char*>(bytes_.data()) + size_);
    size_ += size;
  }

 private:
  RELIQUARY_NOINLINE void grow(std::size_t size) {
    bytes_.resize(size_ + std::max(size_, size) + 64);
  }

  Bytes bytes_;
  std::size_t size_ = 0;
  msgpack::packer<WireWriter> packer_{*this};
};

// Reads values in sequence, entering arrays and maps. It builds no tree, so a declared size costs
// no memory. Each call throws DecodeError if the next value has another kind or is out of range.
class WireReader {
 public:
  // `max_tokens` limits the elements of one top-level value. The default suffices for an entity
  // with every slot in use, and for the names of a million types.
  explicit WireReader(std::span<const std::uint8_t> bytes,
                      std::size_t max_tokens = std::size_t{1} << 22)
      : bytes_{bytes}, max_tokens_{max_tokens} {}

  std::size_t read_array();
  void read_array(std::size_t size);
  void read_map(std::size_t size);
  void expect_text(std::string_view name);
  std::string_view read_text();
  std::uint64_t read_unsigned();
  std::int64_t read_integer(std::int64_t min_value = std::numeric_limits<std::int64_t>::min(),
                            std::int64_t max_value = std::numeric_limits<std::int64_t>::max());
  std::uint32_t read_uint32() { return static_cast<std::uint32_t>(read_integer(0, 0xffff'ffff)); }

  [[nodiscard]] bool is_at_end() const {
    return next_ == tokens_.size() && offset_ == bytes_.size();
  }

  enum class TokenKind : std::uint8_t { positive, negative, text, array, map };
  struct Token {
    TokenKind kind;
    std::uint32_t size;
    std::uint64_t value;  // for a text, its offset
  };

 private:
  void tokenize_next_value();
  const Token& read_token() {
    if (next_ == tokens_.size()) tokenize_next_value();
    return tokens_[next_++];
  }
  const Token& read_token(TokenKind kind);

  std::span<const std::uint8_t> bytes_;
  std::size_t max_tokens_;
  std::size_t offset_ = 0;
  std::vector<Token> tokens_;  // of the top-level value that is being read
  std::size_t next_ = 0;
};

}  // namespace reliquary::serialization
