#include <algorithm>
#include <format>
#include <reliquary/keywords.hpp>
#include <reliquary/syntax.hpp>
#include <utility>

#include "support/characters.hpp"
#include "support/decimal.hpp"
#include "support/type_keywords.hpp"
#include "syntax/yaml/declaration_builder.hpp"
#include "syntax/yaml/syntax_errors.hpp"

namespace reliquary::yaml {
namespace {

using declarations::Field;
using declarations::Token;

// Parses a type written in words, such as `optional map of abstract Unit to int`.
class TypeParser {
 public:
  TypeParser(Token type_token, std::string_view text, support::Reporter& reporter)
      : type_token_{type_token}, text_{text}, reporter_{reporter} {
    advance_word();
  }

  bool parse_type(Field& field) {
    field.optional = try_consume("optional");
    if (try_consume("set")) {
      field.shape = MemberType::Shape::set;
      if (!expect_word("of") || !parse_scalar_type(field.element)) return false;
    } else if (try_consume("map")) {
      field.shape = MemberType::Shape::map;
      if (!expect_word("of") || !parse_scalar_type(field.key) || !expect_word("to")) return false;
      field.element.optional = try_consume("optional");
      if (!parse_scalar_type(field.element)) return false;
    } else if (!parse_scalar_type(field.element)) {
      return false;
    }
    if (word_.empty()) return true;
    return report_type_error(
        {"bad-type", std::format("the type is complete before `{}`", support::truncate_text(word_)),
         word_.starts_with('=')
             ? format_long_form(text_.substr(0, begin_), text_.substr(begin_ + 1))
             : format_examples()});
  }

 private:
  static std::string format_examples() {
    return "types are written like `int`, `optional text`, `set of Item` and `map of Stat to "
           "number`";
  }

  static std::string format_long_form(std::string_view type, std::string_view value) {
    return std::format("for a starting value, write `{{type: {}, default: {}}}`",
                       support::truncate_text(support::trim_whitespace(type)),
                       support::truncate_text(support::trim_whitespace(value)));
  }

  void advance_word() {
    begin_ = std::min(text_.find_first_not_of(" \t\n", begin_ + word_.size()), text_.size());
    word_ = text_.substr(begin_, text_.find_first_of(" \t\n", begin_) - begin_);
  }

  bool try_consume(std::string_view expected) {
    if (word_ != expected) return false;
    advance_word();
    return true;
  }

  bool expect_word(std::string_view expected) {
    return try_consume(expected) ||
           report_type_error({"bad-type",
                              std::format("the word `{}` is missing in this type", expected),
                              format_examples()});
  }

  [[nodiscard]] Token get_current_token() const {
    const IndexRange text{type_token_.text.first + std::uint32_t(begin_),
                          std::uint32_t(word_.size())};
    if (word_.empty()) return {type_token_.range, text};
    // The scalar may be folded or have escapes.
    const auto to_source_offset = [&](std::size_t value_offset) {
      return type_token_.range.begin + std::uint32_t(syntax::map_value_offset(
                                           reporter_.text(type_token_.range), text_, value_offset));
    };
    return {{to_source_offset(begin_), to_source_offset(begin_ + word_.size() - 1) + 1}, text};
  }

  bool report_type_error(support::DiagnosticMessage message) {
    reporter_.error(get_current_token().range, std::move(message));
    return false;
  }

  bool parse_scalar_type(declarations::ScalarType& type) {
    type.abstract = try_consume("abstract");
    if (word_ == "set" || word_ == "map" || word_ == "optional") {
      return report_type_error(
          {"bad-type", std::format("`{}` is not allowed inside this type", word_),
           "`optional` comes first, and a set or map holds no other set or map"});
    }
    if (const std::string_view suggestion = support::suggest_type_keyword(word_, "number");
        !suggestion.empty()) {
      return report_type_error(support::add_suggestion(
          {"bad-type", std::format("there is no type `{}`", word_)}, suggestion));
    }
    if (!support::is_dotted_name(word_)) {
      const bool is_number = support::read_decimal(text_, support::Precision::millionths).error ==
                             support::DecimalError::none;
      return report_type_error(
          {"bad-type", std::format("`{}` is not a type", support::truncate_text(text_)),
           is_number ? format_long_form(!text_.contains('.') ? "int" : "number", text_)
                     : format_examples()});
    }
    constexpr std::string_view leading[] = {"optional", "abstract", "set", "map"};
    const std::string_view rest = support::trim_whitespace(text_.substr(begin_ + word_.size()));
    if (!rest.empty() && !rest.starts_with("to ") && !find_closest_match(word_, leading).empty()) {
      return report_type_error(support::add_suggestion(
          {"bad-type", std::format("a type has no word `{}`", support::truncate_text(word_))},
          word_, leading));
    }
    type.kind = support::parse_scalar_kind(word_, "number");
    if (type.kind == ScalarType::Kind::object) {
      type.object = get_current_token();
    } else if (type.abstract) {
      return report_type_error(
          {"bad-type", std::format("only an object can be `abstract`, and `{}` is none", word_)});
    }
    advance_word();
    return true;
  }

  Token type_token_;
  std::string_view text_;
  support::Reporter& reporter_;
  std::size_t begin_ = 0;
  std::string_view word_;
};

}  // namespace

// Whether `pair` is a key of a field's long form that is indented like a field. If its value can
// be a type, it is a field.
bool DeclarationBuilder::is_unindented_field_key(const Pair& pair, bool follows_another) const {
  const std::string_view key = get_value(pair.key);
  if (follows_another) return support::is_keyword(key, keywords::field_keys);
  if (key != "default" && key != "min" && key != "max") return false;
  if (is_mapping(pair.value)) return pair.value.subtree_size == 1;
  const std::string_view value = get_value(pair.value);
  return !is_scalar(pair.value) || value.empty() || !support::is_name_start(value[0]) ||
         value == "true" || value == "false";
}

bool DeclarationBuilder::lower_fields(const Pair& pair, Index object,
                                      declarations::Details& details) {
  if (!is_mapping(pair.value)) {
    report_error(pair.value, {"bad-field",
                              std::format("`fields` holds `name: type` pairs, but it is {}",
                                          describe_node(pair.value)),
                              "indent each field further than `fields`, with no `-` before it"});
    return false;
  }
  bool is_valid = true;
  std::vector<Field> lowered;  // a default can declare an object with fields of its own
  bool in_unindented_keys = false;
  const std::vector<Pair> pairs = get_pairs(pair.value);
  for (const Pair& declared : pairs) {
    if (!lowered.empty() && is_unindented_field_key(declared, in_unindented_keys)) {
      lowered.back().has_invalid_type = true;
      if (std::exchange(in_unindented_keys, true)) continue;
      const std::string name = support::truncate_text(file_.text(lowered.back().name));
      report_error(declared.key,
                   {"indentation",
                    std::format("`{}` is beside the field `{}`, and not inside it",
                                get_value(declared.key), name),
                    std::format("put `type` and `{}` on lines below `{}:`, indented further",
                                get_value(declared.key), name)});
      continue;
    }
    in_unindented_keys = false;
    if (!check_name(declared.key, "a field")) {
      is_valid = false;
    } else if (support::is_keyword(get_value(declared.key), keywords::object_keys)) {
      report_error(
          declared.key,
          {"bad-field",
           std::format("a field cannot be named `{}`, which is reserved as a key of every object",
                       get_value(declared.key)),
           "choose another name, or indent this less if it is meant for the object"});
      is_valid = false;
    } else if (is_omitted(declared.value) && &declared != &pairs.back() &&
               get_value((&declared)[1].key) == "type") {
      report_error(declared.key, make_unindented_body_error(get_value(declared.key)));
      lowered.push_back({.name = make_token(declared.key), .has_invalid_type = true});
      in_unindented_keys = true;
    } else {
      lowered.push_back(lower_field(declared, object));
    }
  }
  details.fields = {Index(file_.fields.size()), Index(lowered.size())};
  file_.fields.append_range(lowered);
  return is_valid;
}

Field DeclarationBuilder::lower_field(const Pair& pair, Index object) {
  Field field{.name = make_token(pair.key)};
  if (!is_mapping(pair.value)) {
    lower_type(pair.value, field);
    return field;
  }
  bool has_type = false;
  for (const Pair& part : get_pairs(pair.value)) {
    const std::string_view key = is_scalar(part.key) ? get_value(part.key) : "";
    if (key == "type") {
      has_type = true;
      lower_type(part.value, field);
    } else if (key == "default" || key == "min" || key == "max") {
      (key == "default" ? field.default_value
       : key == "min"   ? field.min
                        : field.max) = add_value(part.value, object);
    } else if (key == "doc") {
      field.doc = lower_doc(part);
    } else if (key == "aliases") {
      field.aliases = lower_names(part).value_or(IndexRange{});
    } else {
      field.has_invalid_type = true;
      file_.objects[object].has_skipped_members |= !is_scalar(part.value);
      report_error(part.key,
                   support::add_suggestion(
                       {"bad-field", std::format("a field has no key {}", describe_node(part.key)),
                        has_key(part.value, "type")
                            ? "if it is a field of its own, indent it less"
                            : "its keys are `type`, `default`, `min`, `max`, `doc` and `aliases`"},
                       key, support::get_keyword_texts(keywords::field_keys)));
    }
  }
  if (!has_type && !std::exchange(field.has_invalid_type, true)) {
    report_error(pair.key, {"bad-field",
                            std::format("the field `{}` has no `type`",
                                        support::truncate_text(get_value(pair.key))),
                            "add one, such as `type: int`"});
  }
  return field;
}

void DeclarationBuilder::lower_type(const Node& node, Field& field) {
  if (is_scalar(node) && TypeParser{make_token(node), get_value(node), reporter_}.parse_type(field))
    return;
  field.has_invalid_type = true;
  if (is_scalar(node)) return;
  report_error(
      node, {"bad-type", std::format("a field needs a type, but this is {}", describe_node(node)),
             is_sequence(node) ? "a list of values has a type such as `set of Item`"
                               : "write one in words, such as `int`, `text` or `set of Item`"});
}

}  // namespace reliquary::yaml
