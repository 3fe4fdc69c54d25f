#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <reliquary/expected.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace reliquary::tools::lsp::protocol {

// Enough for the largest mod file as an escaped JSON string.
inline constexpr std::size_t max_message_bytes = std::size_t{64} << 20;

// Splits a byte stream into messages. The bytes may arrive in chunks of any size.
class Framer {
 public:
  // Returns each message that `bytes` completes, as JSON text that is valid Unicode and of bounded
  // depth and size. After an error it resynchronizes at the next header.
  [[nodiscard]] std::vector<Expected<std::string>> consume_bytes(std::string_view bytes);

 private:
  struct Header {
    std::optional<std::uint64_t> length;
    bool is_utf8 = true;
  };

  void read_field();
  [[nodiscard]] Expected<void> end_header();
  [[nodiscard]] Expected<std::string> end_content();

  std::string line_;  // without blanks
  std::optional<Header> header_;
  std::optional<std::string> content_;  // set at the end of the header
  bool is_skipping_ = false;            // in the content of an oversized message
};

void write_message(std::ostream& output, std::string_view content);

}  // namespace reliquary::tools::lsp::protocol
