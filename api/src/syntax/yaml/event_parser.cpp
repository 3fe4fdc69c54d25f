#include "syntax/yaml/event_parser.hpp"

#include <algorithm>
#include <new>
#include <optional>
#include <string>
#include <utility>

#include "support/limits.hpp"
#include "syntax/yaml/events.hpp"
#include "syntax/yaml/scalar_decoder.hpp"

namespace reliquary::yaml {
namespace {

// Builds a tree from yaml-cpp's events. Events have no end offsets, styles or comments, so it
// follows them through the text with a cursor. That also verifies them: yaml-cpp accepts a last key
// without a colon, `[a,,b]` and a second document without a marker, and none of these matches.
// Each `bool` result is false on a mismatch.
class EventParser final : public EventSink, Lexer {
 public:
  EventParser(const ParserInput& input, SourceRange range)
      : Lexer{input.patched_text.substr(0, range.end)},
        builder_{input.text},
        cursor_{range.begin},
        token_end_{range.begin} {
    builder_.tree.nodes.reserve((range.end - range.begin) / 6);
  }

  std::expected<Tree, Offset> parse(std::size_t max_lookahead) && {
    skip_trivia();
    const Offset begin = cursor_ - static_cast<Offset>(get_column(cursor_));
    // After a marker the root of a JSON file cannot be a key, so yaml-cpp does not buffer it whole.
    const std::string_view prefix = peek(cursor_) == '{' ? "--- " : "";
    std::string stream{prefix};
    for (std::string_view rest = text_.substr(begin); !rest.empty();) {
      const std::size_t colon = std::min(rest.find(unspaced_colon), rest.size());
      stream.append(rest.substr(0, colon)).append(colon < rest.size() ? ": " : "");
      rest.remove_prefix(std::min(colon + 1, rest.size()));
    }
    for (auto at = stream.find('\r'); at != stream.npos; at = stream.find('\r', at + 1)) {
      if (stream[at + 1] != '\n') stream[at] = '\n';  // yaml-cpp knows no lone carriage return
    }
    if (!stream.ends_with('\n')) stream += '\n';

    const ParseStatus status = parse_events(stream.data(), stream.size(), max_lookahead, *this);
    if (is_out_of_memory_ || status.kind == ParseStatus::Kind::out_of_memory) {
      throw std::bad_alloc{};
    }
    if (status.kind == ParseStatus::Kind::syntax_error) {
      const auto prefix_length = static_cast<Offset>(prefix.size());
      return std::unexpected{begin + std::max(status.offset, prefix_length) - prefix_length};
    }
    if (status.kind == ParseStatus::Kind::stopped) return std::unexpected{cursor_};
    skip_document_prefix();
    if (cursor_ != size_ || lacks_marker_) return std::unexpected{cursor_};
    return std::move(builder_.tree);
  }

  bool handle_event(const Event& event) noexcept override {
    try {
      if (event.kind == Event::Kind::anchor) return has_anchor_ = true;
      if (event.kind == Event::Kind::document) return start_document(event.offset);
      if (event.kind == Event::Kind::end) return close_collection();
      return add_node(event) && builder_.get_depth() <= support::limits::depth &&
             builder_.get_node_count() <= support::limits::nodes;
    } catch (...) {
      is_out_of_memory_ = true;
      return false;
    }
  }

 private:
  void skip_trivia() {
    for (; cursor_ < size_; ++cursor_) {
      if (text_[cursor_] == '#') {
        builder_.add_comment({cursor_, find_line_end(cursor_)});
        cursor_ = builder_.tree.comments.back().end - 1;
      } else if (!support::is_whitespace(text_[cursor_])) {
        break;
      }
    }
  }

  SourceRange consume_to(Offset end) {
    token_end_ = end;
    return {std::exchange(cursor_, end), end};
  }

  bool consume(char indicator, bool needs_whitespace = false) {
    skip_trivia();
    if (peek(cursor_) != indicator || (needs_whitespace && !is_word_end(cursor_ + 1))) return false;
    consume_to(cursor_ + 1);
    return true;
  }

  // Skips `...` and directives. yaml-cpp ignores an unknown directive, such as `%include`.
  void skip_document_prefix() {
    for (skip_trivia(); cursor_ < size_; skip_trivia()) {
      if (peek(cursor_) == '.' && is_document_marker(cursor_)) {
        consume_to(cursor_ + 3);
        may_start_document_ = true;
      } else if (peek(cursor_) == '%') {
        lacks_marker_ |= !text_.substr(cursor_).starts_with("%YAML ");
        consume_to(get_rest_of_line(cursor_).end);
      } else {
        break;
      }
    }
  }

  // yaml-cpp starts a document at any token that it does not expect, and at a comma does so
  // endlessly.
  bool start_document(Offset stream_offset) {
    if (std::exchange(document_offset_, stream_offset) == stream_offset) return false;
    skip_document_prefix();
    if (!is_document_marker(cursor_)) return may_start_document_ && !lacks_marker_;
    consume_to(cursor_ + 3);
    lacks_marker_ = false;
    return may_start_document_ = true;
  }

  bool close_collection() {
    const Node& collection = builder_.get_open_node();
    if (collection.style == Style::flow) {
      consume(',');
      if (!consume(collection.kind == NodeKind::sequence ? ']' : '}')) return false;
    }
    builder_.close(token_end_);
    return true;
  }

  // Consumes the `-`, `,` or `?` before an element or a key.
  bool consume_entry_indicators() {
    const Node& parent = builder_.get_open_node();
    const bool is_first = builder_.get_frame().child_count == 0;
    if (parent.style == Style::flow && !is_first && !consume(',')) return false;
    if (parent.kind == NodeKind::sequence) return parent.style != Style::block || consume('-');
    is_explicit_key_ = consume('?', true);
    return true;
  }

  void consume_properties(const Event& event) {
    bool may_have_tag = event.may_have_tag;
    for (skip_trivia(); cursor_ < size_; skip_trivia()) {
      if (text_[cursor_] == '&' && std::exchange(has_anchor_, false)) {
        builder_.next_properties.anchor = consume_to(find_property_end(cursor_));
      } else if (text_[cursor_] == '!' && std::exchange(may_have_tag, false)) {
        builder_.next_properties.tag = consume_to(find_property_end(cursor_));
      } else {
        break;
      }
    }
  }

  bool add_node(const Event& event) {
    const bool in_flow = builder_.get_depth() > 0 && builder_.get_open_node().style != Style::block;
    if (builder_.expects(Role::value)) {
      if (!consume(':', !in_flow) && !consume(unspaced_colon)) {
        builder_.complete_pair();
        return event.kind == Event::Kind::null && (in_flow || is_explicit_key_);
      }
    } else if (builder_.get_depth() > 0 && !consume_entry_indicators()) {
      return false;
    }
    consume_properties(event);
    const std::string_view value{event.value, event.value_length};
    const bool may_be_omitted =
        event.kind == Event::Kind::null || (event.kind == Event::Kind::scalar && value.empty());
    if (may_be_omitted && !has_content(event, in_flow)) {
      // A mapping without braces begins at its first token, even if the key before that is omitted.
      const Offset parent_begin =
          builder_.get_depth() > 0 ? builder_.get_open_node().range.begin : 0;
      builder_.add_empty(std::max(token_end_, parent_begin));
      const char previous = token_end_ == 0 ? '\0' : text_[token_end_ - 1];
      return !in_flow || peek(cursor_) != ',' || !is_flow_indicator(previous);
    }
    may_start_document_ = false;
    if (event.kind == Event::Kind::scalar) return add_scalar(value);
    if (event.kind == Event::Kind::alias) {
      builder_.add(Node{.range = consume_to(find_property_end(cursor_)), .kind = NodeKind::alias});
    } else if (event.kind == Event::Kind::null) {
      Node node = syntax::TreeBuilder::make_plain_scalar(consume_to(find_null_end()));
      if (!builder_.expects(Role::key)) node.kind = NodeKind::null;
      builder_.add(node);
    } else {
      open_collection(event);
    }
    return true;
  }

  [[nodiscard]] Offset find_null_end() const {
    return std::min(size_, cursor_ + (peek(cursor_) == '~' ? 1 : 4));
  }

  // Whether the token at the cursor is the `null` or the empty scalar of `event`, and no later
  // node.
  bool has_content(const Event& event, bool in_flow) {
    const bool matches = event.kind == Event::Kind::null
                             ? is_null_spelling(get_text({cursor_, find_null_end()}))
                             : get_scalar_style(peek(cursor_)) != Style::plain;
    return matches &&
           (in_flow || builder_.expects(Role::key) || get_column(cursor_) > builder_.get_column());
  }

  void open_collection(const Event& event) {
    const bool is_sequence = event.kind == Event::Kind::sequence;
    Node node{.range = {cursor_, cursor_},
              .kind = is_sequence ? NodeKind::sequence : NodeKind::mapping,
              .style = Style::block};
    if (event.is_flow) {
      node.style = consume(is_sequence ? '[' : '{') ? Style::flow : Style::flow_pair;
      node.range.end = cursor_;
    }
    builder_.open(node, event.is_flow ? builder_.get_column() : get_column(cursor_));
  }

  // Returns the end of the unquoted text from `offset` on whose lines fold to `value`.
  [[nodiscard]] std::optional<Offset> find_folded_end(Offset offset, std::string_view value) const {
    for (const char c : value) {
      if (support::is_whitespace(c)) continue;
      while (support::is_whitespace(peek(offset))) ++offset;
      if (peek(offset++) != c) return std::nullopt;
    }
    return offset;
  }

  bool add_scalar(std::string_view value) {
    Node node{.style = get_scalar_style(peek(cursor_))};
    if (node.style == Style::literal || node.style == Style::folded) {
      return add_block_scalar(node, std::string{value});
    }
    const bool is_plain = node.style == Style::plain;
    if (is_plain && text_.substr(cursor_).starts_with(value)) {
      builder_.add(syntax::TreeBuilder::make_plain_scalar(
          consume_to(cursor_ + static_cast<Offset>(value.size()))));
      return true;
    }
    const std::optional<Offset> end = is_plain ? find_folded_end(cursor_, value)
                                               : find_quoted_end(cursor_, builder_.get_column());
    if (!end) return false;
    node.range = consume_to(*end);
    const std::string_view token = builder_.tree.get_text(node.range);
    if (token != get_text(node.range) || (!is_plain && needs_decoding_workaround(token))) {
      const auto decoded = decode_scalar(token);
      if (!decoded) return false;
      builder_.set_value(node, *decoded);
    } else {
      builder_.set_value(node, value);
    }
    builder_.add(node);
    return true;
  }

  bool add_block_scalar(Node node, std::string value) {
    // yaml-cpp measures the indentation from an anchor or tag before the header, unless a tab
    // precedes that. The scanner patches the tab in.
    const SourceRange anchor = builder_.next_properties.anchor;
    const SourceRange tag = builder_.next_properties.tag;
    if (anchor.end + tag.end != 0 && skip_blanks(token_end_) == cursor_) {
      const Offset first = std::min(anchor.begin - 1, tag.begin - 1);  // 0 wraps around if absent
      if (peek(first) == ' ') return false;
    }
    const SourceRange header{cursor_, find_block_header_end(cursor_)};
    Offset content = header.end;
    if (const Offset comment = skip_blanks(content); peek(comment) == '#') {
      content = find_line_end(comment);
      builder_.add_comment({comment, content});
    }
    const std::optional<Offset> end = find_folded_end(content, value);
    if (!end) return false;
    // yaml-cpp drops one of the blank lines at the end of a `>+` scalar.
    if (get_text(header).contains('+')) {
      std::ptrdiff_t missing_count = *end == content ? -1 : 0;
      for (Offset line = *end; find_line_end(line) < size_ && is_line_end(skip_blanks(line));
           line = find_next_line(line)) {
        ++missing_count;
      }
      missing_count -= std::ranges::count(value.substr(value.find_last_not_of(" \t\n") + 1), '\n');
      if (missing_count > 0) value += '\n';
    }
    node.range = consume_to(*end);
    builder_.set_value(node, value);
    builder_.add(node);
    return true;
  }

  syntax::TreeBuilder builder_;
  Offset cursor_;
  Offset token_end_;  // of the last token before the cursor
  std::optional<Offset> document_offset_;
  bool may_start_document_ = true;  // no node follows the last document marker
  bool lacks_marker_ = false;       // a directive needs a `---` after it
  bool is_explicit_key_ = false;    // the last key follows a `?`
  bool has_anchor_ = false;         // the next node has one
  bool is_out_of_memory_ = false;
};

}  // namespace

std::expected<Tree, Offset> parse_range(const ParserInput& input, SourceRange range) {
  return EventParser{input, range}.parse(input.max_lookahead);
}

}  // namespace reliquary::yaml
