#include <format>
#include <utility>

#include "support/limits.hpp"
#include "syntax/nyan/parser.hpp"

namespace reliquary::nyan {
namespace {

// Returns 0 if the type `name` takes no arguments.
std::size_t get_type_arity(std::string_view name) {
  const bool is_unary = name == "set" || name == "orderedset" || name == "optional" ||
                        name == "abstract" || name == "children";
  return is_unary ? 1 : name == "dict" ? 2 : 0;
}

}  // namespace

void Parser::parse_member(SourceRange name) {
  const std::string_view name_text = cursor_.get_text(name);
  if (name_text == "import" && support::is_name_start(cursor_.peek())) {
    throw_error(name, {"indentation", "an `import` belongs at the top level of the file",
                       "do not indent it"});
  }
  builder_.open(Node{.range = name, .kind = NodeKind::member});
  add_scalar(name, Role::key);
  const bool is_declaration = cursor_.try_consume(':');
  if (is_declaration) {
    if (!support::is_name(name_text)) {
      throw_error(name, {"bad-name", "the name of a new member has no dots",
                         "to change an inherited member, leave out `: type`"});
    }
    const std::string_view word = cursor_.get_text(cursor_.peek_token());
    if (!support::is_name_start(cursor_.peek()) || word == "True" || word == "False") {
      throw_expected("a type",
                     std::format("to set a member, write `{} = …`; a colon declares a new one",
                                 support::truncate_text(name_text)));
    }
    parse_type(0);
  }
  if (!is_declaration || !cursor_.is_at_content_end()) {
    const Offset operator_begin = cursor_.offset;
    parse_operator(name);
    if (is_declaration && text_[operator_begin] != '=') {
      throw_error({operator_begin, cursor_.offset},
                  {"syntax", "a new member has no value yet that an operator could change",
                   "write `=`, or leave out `: type` to change an inherited member"});
    }
    parse_value();
  }
  expect_line_end();
  builder_.close();
}

void Parser::parse_type(std::size_t depth) {
  const SourceRange name = expect_name("a type");
  if (depth == support::limits::depth) throw_error(name, support::limits::too_deep());
  Node type = syntax::TreeBuilder::make_plain_scalar(name, Role::type);
  type.kind = NodeKind::type;
  builder_.open(type);
  const Offset end =
      cursor_.peek() == '(' ? parse_bracketed(')', [&] { parse_type(depth + 1); }) : 0;
  const std::size_t arity = get_type_arity(cursor_.get_text(name));
  if (arity != 0 && builder_.get_frame().child_count != arity) {
    throw_error(name, {"bad-type",
                       std::format("`{0}` takes {1} in round brackets, as in `{0}({2})`",
                                   cursor_.get_text(name), arity == 1 ? "one type" : "two types",
                                   arity == 1 ? "Item" : "Item, int")});
  }
  builder_.close(end);
}

// The operator becomes the value of the open member.
void Parser::parse_operator(SourceRange name) {
  const Offset begin = cursor_.offset;
  while (cursor_.peek() == '@') ++cursor_.offset;
  if (cursor_.offset - begin > support::limits::depth)
    throw_error(name, support::limits::too_deep());
  if (cursor_.peek() != '=' && operator_signs.contains(cursor_.peek()) && cursor_.peek(1) == '=') {
    ++cursor_.offset;
  }
  if (cursor_.peek() != '=') {
    throw_expected("an operator", "the operators are `=`, `+=`, `-=`, `*=`, `/=`, `&=` and `|=`");
  }
  const char next = cursor_.peek(1);
  if (next == '=' ||
      (operator_signs.contains(next) && (next != '-' || support::is_blank(cursor_.peek(2))))) {
    throw_error({cursor_.offset, cursor_.offset + 2},
                support::add_suggestion({"syntax", std::format("`={}` is not an operator", next)},
                                        next == '=' ? "=" : std::format("{}=", next)));
  }
  Node& member = builder_.get_open_node();
  member.range.end = cursor_.offset + 1;
  syntax::TreeBuilder::set_value(member, SourceRange{begin, member.range.end});
  cursor_.try_consume('=');
}

void Parser::parse_value() {
  const char first = cursor_.peek();
  if (first == '{' || (first == 'o' && cursor_.peek(1) == '{')) return parse_collection();
  parse_scalar(Role::value);
  if (support::is_name_start(first) && support::is_name_start(cursor_.peek())) {
    throw_expected("the end of the line", "text goes in double quotes, and a name has no spaces");
  }
}

void Parser::parse_collection() {
  const Offset begin = cursor_.offset;
  if (cursor_.peek() == 'o') ++cursor_.offset;
  const Offset opener = cursor_.offset;
  builder_.open(Node{.range = {begin, opener + 1},
                     .kind = NodeKind::sequence,
                     .role = Role::value,
                     .style = Style::flow});
  std::size_t element_count = 0;
  builder_.close(parse_bracketed('}', [&] {
    if (++element_count > support::limits::elements) {
      throw_error({begin, opener + 1}, support::limits::too_many_elements());
    }
    parse_scalar(Role::element);
    if (element_count == 1 && begin == opener && cursor_.peek() == ':') {
      builder_.get_open_node().kind = NodeKind::mapping;
      builder_.tree.nodes.back().role = Role::key;
    }
    if (builder_.get_open_node().kind != NodeKind::mapping) return;
    if (!cursor_.try_consume(':')) {
      throw_expected("a colon and a value",
                     "each key of a dict has one; a number has no comma, as in `0.5` and `1000`");
    }
    skip_space_in_brackets(opener);
    parse_scalar(Role::element);
  }));
}

void Parser::parse_scalar(Role role) {
  const char first = cursor_.peek();
  if (first == '"' || first == '\'') return parse_quoted(role);
  if (support::is_name_start(first)) return add_scalar(cursor_.consume_name(), role);
  if (!support::is_digit(first) && first != '-' && first != '.') {
    throw_expected("a value", first == '[' || first == '(' ? "a set goes in braces, `{` and `}`"
                              : first == '{'    ? "a set or dict holds no other set or dict"
                              : first == '\xE2' ? "text goes in straight double quotes"
                                                : "");
  }
  // Outside braces `0,5` is one token, so that its error can suggest `0.5`.
  const auto continues_number = [&](char c) {
    if (c == ',') return role == Role::value && support::is_digit(cursor_.peek(1));
    if (c == '-' || c == '+') return support::to_lower(text_[cursor_.offset - 1]) == 'e';
    return c == '.' || support::is_name_character(c);
  };
  const Offset begin = cursor_.offset++;
  while (continues_number(cursor_.peek())) ++cursor_.offset;
  add_scalar({begin, cursor_.offset}, role);
  cursor_.skip_blanks();
}

// As in nyan, a backslash keeps the next quote from ending the text, and stays in the value.
void Parser::parse_quoted(Role role) {
  const char quote = cursor_.peek();
  const Offset begin = cursor_.offset++;
  bool spans_lines = false;
  for (; cursor_.peek() != quote && !cursor_.is_at_end(); ++cursor_.offset) {
    if (cursor_.peek() == '\\' && cursor_.peek(1) != '\0') ++cursor_.offset;
    spans_lines |= support::is_line_end(cursor_.peek());
  }
  const SourceRange content{begin + 1, cursor_.offset};
  // A missing quote would pair the opening one with the first quote of a later text.
  if (!cursor_.try_consume(quote) || (spans_lines && !cursor_.is_at_content_end() &&
                                      cursor_.peek() != ',' && cursor_.peek() != '}')) {
    throw_error({begin, begin + 1}, {"syntax", "this quote is never closed",
                                     std::format("end the text with `{}`", quote)});
  }
  Node node{.range = {begin, content.end + 1},
            .role = role,
            .style = quote == '"' ? Style::double_quoted : Style::single_quoted};
  syntax::TreeBuilder::set_value(node, content);
  if (spans_lines) {
    std::string value;
    for (Offset offset = content.begin; offset < content.end; ++offset) {
      const char c = text_[offset];
      if (c != '\r' || text_[offset + 1] != '\n') value += c == '\r' ? '\n' : c;
    }
    builder_.set_value(node, value);
  }
  ++scalar_count_;
  builder_.add(node);
}

}  // namespace reliquary::nyan
