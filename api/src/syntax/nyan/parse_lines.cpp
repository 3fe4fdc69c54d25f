#include <format>
#include <utility>

#include "support/limits.hpp"
#include "syntax/number_commas.hpp"
#include "syntax/nyan/parser.hpp"

namespace reliquary::nyan {
namespace {

constexpr Offset indent_step = 4;

// Tests the first line of `text`. The limit explains more than any other error in that line.
bool is_nested_too_deep(std::string_view text) {
  std::size_t depth = 0;
  for (const char c : text.substr(0, text.find_first_of("\r\n\"'#"))) {
    if ((c == '(' || c == '[' || c == '{') && ++depth > support::limits::depth) return true;
    if ((c == ')' || c == ']' || c == '}') && depth > 0) --depth;
  }
  return false;
}

}  // namespace

syntax::Tree parse_tree(support::Reporter& reporter) { return Parser{reporter}.parse(); }

Parser::Parser(support::Reporter& reporter) : reporter_{reporter}, text_{reporter.source().text()} {
  builder_.tree.nodes.reserve(text_.size() / 7);  // about what typical files need
}

syntax::Tree Parser::parse() && {
  while (find_next_statement()) {
    const bool has_too_many_nodes = scalar_count_ > support::limits::nodes;
    if (has_too_many_nodes) {
      reporter_.error({statement_begin_, statement_begin_}, support::limits::too_many_nodes());
    }
    if (has_too_many_nodes || reporter_.is_full()) {
      builder_.tree.skipped_ranges.push_back({statement_begin_, static_cast<Offset>(text_.size())});
      for (std::size_t level = 0; level < open_objects_.size(); ++level) {
        builder_.get_open_node(level).is_invalid = true;
      }
      break;
    }
    try {
      parse_line();
    } catch (const ParseError&) {
      recover_statement();
    }
    RELIQUARY_ASSERT(builder_.get_depth() == open_objects_.size());
  }
  while (!open_objects_.empty()) close_object();
  syntax::check_number_commas(builder_.tree, reporter_);
  return std::move(builder_.tree);
}

void Parser::throw_error(SourceRange range, support::DiagnosticMessage message) {
  const bool too_deep = is_nested_too_deep(text_.substr(statement_begin_));
  reporter_.error(range, too_deep ? support::limits::too_deep() : std::move(message));
  throw ParseError{};
}

void Parser::throw_expected(std::string_view expected, std::string advice) {
  SourceRange token = cursor_.peek_token();
  const std::string_view found = cursor_.get_text(token);
  if (support::get_unicode_space_length(text_.substr(token.begin)) != 0) {
    throw_error(token, {"syntax", "this is a no-break space or an invisible character",
                        "type an ordinary space"});
  }
  if (found == "/" && cursor_.peek(1) == '/') advice = "a comment starts with `#`";
  if (found == ";") advice = "delete it: a line needs no `;`";
  if (found.empty()) {
    while (token.begin > statement_begin_ && support::is_blank(text_[token.begin - 1]))
      token.end = --token.begin;
  }
  throw_error(
      token,
      {"syntax",
       std::format("{} is needed here, but {}", expected,
                   found.empty() ? "the line ends"
                                 : std::format("there is `{}`", support::truncate_text(found))),
       std::move(advice)});
}

void Parser::skip_line() {
  const bool is_comment = cursor_.peek() == '#';
  const SourceRange rest = cursor_.skip_line();
  if (is_comment) builder_.add_comment(rest);
}

void Parser::expect_line_end() {
  if (cursor_.peek() == ',')
    throw_expected("the end of the line",
                   "several values go in `{` and `}`; a decimal has a point, as in `0.5`");
  if (!cursor_.is_at_content_end()) throw_expected("the end of the line");
  skip_line();
}

// Moves to the content of the next line that has any. Returns false at the end of the text.
bool Parser::find_next_statement() {
  for (; !cursor_.is_at_end(); skip_line()) {
    const Offset start = cursor_.offset;
    indent_ = consume_indent();
    if (cursor_.is_at_content_end()) continue;
    statement_begin_ = cursor_.offset;
    if (cursor_.peek() == '`' && text_.substr(statement_begin_, 3) == "```") {
      if (!std::exchange(has_reported_fence_, true))
        reporter_.error({statement_begin_, statement_begin_ + 3}, support::make_code_fence_error());
      continue;
    }
    if (statement_begin_ - start != indent_ && !std::exchange(has_reported_indent_, true)) {
      const bool has_tab = cursor_.get_text({start, statement_begin_}).contains('\t');
      reporter_.error(
          {start, statement_begin_},
          {"indentation",
           std::format("this line is indented with {}",
                       has_tab ? "a tab" : "a no-break space or an invisible character"),
           "indent the whole file with four ordinary spaces for each level"});
    }
    return true;
  }
  return false;
}

Offset Parser::consume_indent() {
  for (Offset indent = 0;; ++indent) {
    if (cursor_.peek() == ' ') {
      ++cursor_.offset;
    } else if (cursor_.peek() == '\t') {
      ++cursor_.offset;
      indent += indent_step - 1;
    } else if (const std::size_t size =
                   support::get_unicode_space_length(text_.substr(cursor_.offset))) {
      cursor_.offset += static_cast<Offset>(size);
    } else {
      return indent;
    }
  }
}

void Parser::parse_line() {
  check_body();
  while (!open_objects_.empty() && indent_ <= open_objects_.back().indent) close_object();
  check_indent();
  if (open_objects_.empty() && cursor_.peek() == '!') return skip_line();  // such as `!version 1`
  const SourceRange name = cursor_.consume_name();
  if (open_objects_.empty()) return parse_top_level_line(name);
  if (name.begin == name.end) {
    if (text_.substr(statement_begin_, 3) != "...")
      throw_expected("the name of a member or an object");
    cursor_.offset += 3;
    cursor_.skip_blanks();
    return expect_line_end();
  }
  if (cursor_.get_text(name) == "pass") return expect_line_end();
  is_at_header() ? open_object(name) : parse_member(name);
}

// A member in the column of an indented header without a body: either can be misindented.
void Parser::check_body() {
  if (open_objects_.empty() || open_objects_.back().body_indent != 0) return;
  if (indent_ == 0 || indent_ != open_objects_.back().indent || !is_at_member()) return;
  Node& object = builder_.get_open_node();
  if (open_objects_.size() == 1) object.is_invalid = true;  // its indentation has been reported
  builder_.tree.skipped_ranges.push_back((&object + 1)->range);
  close_object();
  indent_ = open_objects_.empty()
                ? 0
                : open_objects_.back().indent;  // skips the rest of the outer object
  throw ParseError{};
}

void Parser::check_indent() {
  const Offset expected_indent =
      open_objects_.empty() ? 0 : open_objects_.back().indent + indent_step;
  if (open_objects_.empty() || open_objects_.back().body_indent == 0) {
    if (!open_objects_.empty()) open_objects_.back().body_indent = indent_;
    if (indent_ == expected_indent) return;
    // The header may be indented too little.
    if (!open_objects_.empty() && indent_ == expected_indent + indent_step)
      open_objects_.back().may_be_misindented = true;
    if (std::exchange(has_reported_indent_, true)) return;
    reporter_.error(cursor_.peek_token(),
                    {"indentation",
                     std::format("this line is indented by {}, but {}", indent_,
                                 open_objects_.empty() ? "it belongs to no object"
                                                       : "nyan indents each level by four spaces"),
                     std::format("indent it by {}", expected_indent)});
    return;
  }
  Offset& body_indent = open_objects_.back().body_indent;
  if (indent_ == expected_indent)
    body_indent = expected_indent;  // the first line was misindented, and has been reported
  if (indent_ == body_indent) return;
  const Offset found = std::exchange(indent_, std::min(indent_, body_indent));
  throw_error(cursor_.peek_token(),
              {"indentation", "the indentation of this line matches none of the lines above it",
               std::format("it is indented by {}; indent it by {}", found, body_indent)});
}

bool Parser::is_at_member() const {
  Cursor ahead = cursor_;
  const std::string_view name = ahead.get_text(ahead.consume_name());
  return name == "pass" || (!name.empty() && std::string_view{"=+-*/&|@:"}.contains(ahead.peek()));
}

// Skips the invalid line and its continuation lines, but not the body of an invalid header.
void Parser::recover_statement() {
  for (; builder_.get_depth() > open_objects_.size(); builder_.close()) {
    builder_.get_open_node().is_invalid = true;
  }
  const bool is_header =
      !open_objects_.empty() && builder_.get_open_node().range.begin == statement_begin_;
  if (!open_objects_.empty()) {
    builder_.get_open_node().is_invalid = true;
  } else if (last_root_index_) {
    builder_.tree.nodes[*last_root_index_].is_invalid = true;
  }
  const Offset parsed_end = builder_.tree.nodes.empty() ? 0 : builder_.tree.nodes.back().range.end;
  cursor_.offset = statement_begin_;
  const std::size_t stop = text_.find_first_of("):\r\n", statement_begin_);
  const bool is_continued =
      !is_header || stop == std::string_view::npos || support::is_line_end(text_[stop]);
  for (skip_line(); !cursor_.is_at_end(); skip_line()) {
    const Offset start = cursor_.offset;
    const Offset indent = consume_indent();
    const bool closes = std::string_view{")]}"}.contains(cursor_.peek());
    const bool is_next_statement = indent <= indent_ && !cursor_.is_at_content_end() && !closes;
    if (start >= parsed_end && (is_next_statement || !is_continued)) {
      cursor_.offset = start;
      break;
    }
  }
  builder_.tree.skipped_ranges.push_back({statement_begin_, cursor_.offset});
}

void Parser::parse_top_level_line(SourceRange name) {
  const std::string_view text = cursor_.get_text(name);
  if (text.empty()) throw_expected("the name of an object, or `import`");
  if (text == "import") return parse_import(name);
  if (text == "from" && support::is_name_start(cursor_.peek())) {
    throw_error(name, {"syntax", "nyan has no `from`", "write `import path.to.Object as Object`"});
  }
  if (text == "class" && support::is_name_start(cursor_.peek()))
    throw_error(name, {"syntax", "an object needs no `class` before its name"});
  if (text != "pass" && (is_at_header() || cursor_.is_at_content_end())) return open_object(name);
  Cursor next = cursor_;
  if (support::is_name_start(next.peek())) {
    next.consume_name();
    if (next.peek() == '(')
      throw_error({name.begin, next.offset}, {"bad-name", "the name of an object has no spaces"});
    throw_expected("a `(`");
  }
  throw_unindented_members(name);
}

// Reports consecutive members at the top level once.
void Parser::throw_unindented_members(SourceRange name) {
  reporter_.error(name,
                  {"indentation",
                   std::format("`{}` is at the top level, where only objects and imports belong",
                               support::truncate_text(cursor_.get_text(name))),
                   "indent it below the object that it belongs to"});
  for (skip_line(); is_at_member(); skip_line()) {
    const SourceRange next = cursor_.consume_name();
    if (is_at_header()) break;
    builder_.tree.skipped_ranges.push_back({statement_begin_, next.begin});
    statement_begin_ = next.begin;
  }
  throw ParseError{};
}

void Parser::parse_import(SourceRange keyword) {
  builder_.open(Node{.range = keyword, .kind = NodeKind::import});
  add_scalar(expect_name("the path of a file or directory, with dots between its parts,"),
             Role::key);
  Cursor ahead = cursor_;
  if (ahead.get_text(ahead.consume_name()) == "as") {
    cursor_ = ahead;
    const SourceRange alias = expect_name("a name");
    add_scalar(alias, Role::value);
    if (!support::is_name(cursor_.get_text(alias))) {
      throw_error(alias, {"bad-name", "the name after `as` has no dots"});
    }
  }
  expect_line_end();
  builder_.close();
}

// The cursor follows a name. A bare `Name:` is a header without parentheses if a body follows.
bool Parser::is_at_header() const {
  const char next = cursor_.peek();
  if (next != ':') return next == '(' || next == '<' || next == '[';
  Cursor ahead = cursor_;
  ahead.try_consume(':');
  if (!ahead.is_at_content_end()) return false;
  ahead.skip_line();
  const Offset start = ahead.offset;
  ahead.skip_blanks();
  return open_objects_.empty() || ahead.offset - start > indent_;
}

}  // namespace reliquary::nyan
