#include "syntax/yaml/events.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <istream>
#include <streambuf>
#include <string>

namespace reliquary::yaml {
namespace {

struct ParserStopped {};

std::uint32_t get_mark_offset(const YAML::Mark& mark) {
  return static_cast<std::uint32_t>(std::max(mark.pos, 0));
}

// Supplies the text to yaml-cpp, and forwards its events to the sink.
class EventAdapter final : public std::streambuf, public YAML::EventHandler {
 public:
  EventAdapter(const char* text, std::size_t size, std::size_t max_lookahead, EventSink& sink)
      : sink_{sink}, end_{text + size}, max_lookahead_{max_lookahead} {
    char* const begin = const_cast<char*>(text);  // a get area is only read
    setg(begin, begin, begin);
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    forward({.kind = Kind::document, .offset = get_mark_offset(mark)});
  }
  void OnDocumentEnd() override {}
  void OnAnchor(const YAML::Mark&, const std::string&) override { forward({Kind::anchor}); }
  void OnNull(const YAML::Mark&, YAML::anchor_t) override { forward({Kind::null}); }
  void OnAlias(const YAML::Mark&, YAML::anchor_t) override { forward({Kind::alias}); }
  void OnScalar(const YAML::Mark&, const std::string& tag, YAML::anchor_t,
                const std::string& value) override {
    forward({Kind::scalar, tag != "?", false, 0, value.data(), value.size()});
  }
  void OnSequenceStart(const YAML::Mark&, const std::string& tag, YAML::anchor_t,
                       YAML::EmitterStyle::value style) override {
    forward({Kind::sequence, tag != "?", style != YAML::EmitterStyle::Block});
  }
  void OnMapStart(const YAML::Mark&, const std::string& tag, YAML::anchor_t,
                  YAML::EmitterStyle::value style) override {
    forward({Kind::mapping, tag != "?", style != YAML::EmitterStyle::Block});
  }
  void OnSequenceEnd() override { forward({Kind::end}); }
  void OnMapEnd() override { forward({Kind::end}); }

 private:
  using Kind = Event::Kind;

  void forward(const Event& event) {
    lookahead_ = 0;
    if (!sink_.handle_event(event)) throw ParserStopped{};
  }

  int_type underflow() override {
    constexpr std::ptrdiff_t block_size = 4096;
    if (egptr() == end_) return traits_type::eof();
    if (lookahead_ > max_lookahead_) throw ParserStopped{};
    lookahead_ += block_size;
    setg(eback(), egptr(), egptr() + std::min(block_size, end_ - egptr()));
    return traits_type::to_int_type(*gptr());
  }

  EventSink& sink_;
  const char* end_;
  std::size_t max_lookahead_;
  std::size_t lookahead_ = 0;
};

}  // namespace

ParseStatus parse_events(const char* text, std::size_t size, std::size_t max_lookahead,
                         EventSink& sink) noexcept {
  try {
    EventAdapter adapter{text, size, max_lookahead, sink};
    std::istream stream{&adapter};
    YAML::Parser parser{stream};
    while (parser.HandleNextDocument(adapter)) {
    }
    return {};
  } catch (const ParserStopped&) {
    return {ParseStatus::Kind::stopped};
  } catch (const YAML::Exception& error) {
    return {ParseStatus::Kind::syntax_error, get_mark_offset(error.mark)};
  } catch (...) {
    return {ParseStatus::Kind::out_of_memory};
  }
}

}  // namespace reliquary::yaml
