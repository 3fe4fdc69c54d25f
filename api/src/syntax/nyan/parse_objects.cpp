#include <format>

#include "support/limits.hpp"
#include "syntax/nyan/parser.hpp"

namespace reliquary::nyan {
namespace {

constexpr char get_closer(char opener) { return opener == '(' ? ')' : opener == '[' ? ']' : '}'; }

}  // namespace

void Parser::open_object(SourceRange name) {
  const std::string_view text = cursor_.get_text(name);
  if (text.contains('.')) {
    throw_error(name, {"bad-name", "the name of an object has no dots",
                       "to change another object, write `Change<Other>():`"});
  }
  if (text == "None" || text == "inf") {
    throw_error(name,
                {"bad-name", std::format("`{}` is a value, so it cannot name an object", text)});
  }
  if (open_objects_.size() == support::limits::depth)
    throw_error(name, support::limits::too_deep());
  if (open_objects_.empty()) last_root_index_ = builder_.get_node_count();
  builder_.open(Node{.range = name, .kind = NodeKind::object, .style = Style::block});
  open_objects_.push_back({.indent = indent_});
  add_scalar(name, Role::key);
  parse_header();
}

void Parser::parse_header() {
  const bool has_target = cursor_.try_consume('<');
  if (has_target) {
    add_scalar(expect_name("the name of the object to patch"), Role::target);
    if (!cursor_.try_consume('>')) throw_expected("a `>`", "a patch changes one object");
  }
  if (cursor_.peek() == '[') {
    if (!has_target) {
      throw_error(cursor_.peek_token(), {"syntax", "only a patch with a `<Target>` can add parents",
                                         "an object's own parents go in `(` and `)`"});
    }
    parse_bracketed(']', [this] { parse_added_parent(); });
  }
  if (cursor_.peek() != '(') {
    throw_expected("a `(`", "the parents go in round brackets, and `()` stands for none");
  }
  builder_.get_open_node().range.end = parse_bracketed(
      ')', [this] { add_scalar(expect_name("the name of a parent"), Role::parent); });
  if (!cursor_.try_consume(':')) throw_expected("a colon `:`");
  if (!cursor_.is_at_content_end())
    throw_expected("the end of the line", "the members go on the lines below, indented");
  skip_line();
}

void Parser::parse_added_parent() {
  const Offset begin = cursor_.offset;
  const bool has_prefix = cursor_.try_consume('+');
  const SourceRange name = expect_name("the name of a parent to add");
  Node parent = syntax::TreeBuilder::make_plain_scalar(name, Role::added_parent);
  parent.range = {begin, has_prefix ? name.end : cursor_.offset + 1};
  if (cursor_.try_consume('+') == has_prefix) {
    throw_error(name, {"syntax", "a parent to add takes one `+`",
                       std::format("write `+{0}` to add it last, or `{0}+` to add it first",
                                   support::truncate_text(cursor_.get_text(name)))});
  }
  builder_.add(parent);
}

void Parser::close_object() {
  const OpenObject& open = open_objects_.back();
  Node& object = builder_.get_open_node();
  const SourceRange name = (&object + 1)->range;
  if (open.may_be_misindented) {
    object.is_invalid = true;
    builder_.tree.skipped_ranges.push_back({name.begin, cursor_.offset});
  }
  // A member at the top level gets an error of its own.
  if (open.body_indent == 0 && !object.is_invalid && !(indent_ == 0 && is_at_member())) {
    reporter_.error(name,
                    {"indentation",
                     std::format("`{}` has no indented line below it",
                                 support::truncate_text(cursor_.get_text(name))),
                     "indent its members by four spaces, or write `pass` there if it has none"});
    object.is_invalid = true;
  }
  builder_.close();
  open_objects_.pop_back();
}

SourceRange Parser::expect_name(std::string_view expected) {
  if (!support::is_name_start(cursor_.peek())) throw_expected(expected);
  return cursor_.consume_name();
}

void Parser::add_scalar(SourceRange range, Role role) {
  ++scalar_count_;
  builder_.add(syntax::TreeBuilder::make_plain_scalar(range, role));
}

void Parser::skip_space_in_brackets(Offset opener) {
  cursor_.skip_blanks();
  while (cursor_.is_at_content_end()) {
    if (cursor_.is_at_end()) throw_unclosed(opener);
    skip_line();
    if (consume_indent() > indent_ || cursor_.is_at_content_end()) continue;
    // A line that is indented no further than its member can still be an element or the closer.
    Cursor ahead = cursor_;
    const bool is_import = ahead.get_text(ahead.consume_name()) == "import";
    if (is_import || ahead.peek() == '(' || ahead.peek() == '<' || is_at_member())
      throw_unclosed(opener);
  }
}

void Parser::parse_separator(Offset opener, char closer) {
  Offset end = cursor_.offset;
  skip_space_in_brackets(opener);
  if (cursor_.try_consume(',')) return skip_space_in_brackets(opener);
  const char next = cursor_.peek();
  if (next == closer) return;
  if (next == ')' || next == ']' || next == '}' || (next == ':' && closer == ')'))
    throw_unclosed(opener);
  while (support::is_blank(text_[end - 1])) --end;
  if (!support::is_name_character(next) && next != '"' && next != '\'' && next != '-') {
    throw_expected(std::format("a comma or `{}`", closer));
  }
  throw_error({end, end}, {"syntax", "a comma is missing here", "", ","});
}

void Parser::throw_unclosed(Offset opener) {
  const char bracket = text_[opener];
  throw_error(
      {opener, opener + 1},
      {"syntax", std::format("this bracket `{}` is never closed", bracket),
       std::format("end it with `{}`, and indent the lines in between", get_closer(bracket))});
}

}  // namespace reliquary::nyan
