#pragma once

#include <cstddef>
#include <cstdint>

// The only use of yaml-cpp. No object of the standard library and no exception crosses this
// interface, so events.cpp may be built against another standard library than the rest.
namespace reliquary::yaml {

struct Event {
  // `anchor` precedes the event of its node, and `end` closes a collection.
  enum class Kind : std::uint8_t { document, anchor, null, scalar, alias, sequence, mapping, end };

  Kind kind = Kind::null;
  bool may_have_tag = false;  // yaml-cpp reports every quoted scalar as tagged with `!`
  bool is_flow = false;
  std::uint32_t offset = 0;     // of a document
  const char* value = nullptr;  // of a scalar
  std::size_t value_length = 0;
};

class EventSink {
 public:
  // Returns false to stop the parser.
  virtual bool handle_event(const Event& event) noexcept = 0;

 protected:
  ~EventSink() = default;
};

struct ParseStatus {
  enum class Kind : std::uint8_t { success, stopped, syntax_error, out_of_memory };

  Kind kind = Kind::success;
  std::uint32_t offset = 0;  // of a syntax error
};

// yaml-cpp buffers tokens while they may belong to a key, at over 200 bytes each. The status is
// `stopped` if it reads more than `max_lookahead` bytes without an event.
ParseStatus parse_events(const char* text, std::size_t size, std::size_t max_lookahead,
                         EventSink& sink) noexcept;

}  // namespace reliquary::yaml
