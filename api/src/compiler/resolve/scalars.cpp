#include <format>

#include "compiler/resolve/formula_reader.hpp"
#include "compiler/resolve/operand_reader.hpp"
#include "compiler/resolve/suggestions.hpp"
#include "graph/arithmetic.hpp"
#include "graph/limits.hpp"
#include "graph/text.hpp"
#include "support/characters.hpp"
#include "support/decimal.hpp"
#include "support/paths.hpp"

namespace reliquary::resolve {
namespace {

bool is_convertible(Node::Kind written, ScalarType::Kind expected_type) {
  using enum ScalarType::Kind;
  switch (written) {
    case Node::Kind::scalar:
      return true;
    case Node::Kind::text:
      return expected_type == text || expected_type == file || expected_type == formula;
    case Node::Kind::number:
      return expected_type == integer || expected_type == number || expected_type == formula;
    case Node::Kind::boolean:
      // An object can be named `True`.
      return expected_type == boolean || expected_type == formula || expected_type == object;
    case Node::Kind::name:
    case Node::Kind::object:
      return expected_type == object;
    default:
      return false;
  }
}

std::optional<bool> read_boolean(std::string_view text) {
  constexpr std::string_view booleans[] = {"true", "false", "yes", "no", "on", "off"};
  for (std::size_t index = 0; index < std::size(booleans); ++index) {
    if (support::equal_ignoring_case(text, booleans[index])) return index % 2 == 0;
  }
  return {};
}

bool is_null_synonym(std::string_view text) {
  const std::string token = support::to_lower_case(text);
  return token == "none" || token == "nil" || token == "null" || token == "nothing";
}

}  // namespace

Value OperandReader::scalar(std::uint32_t node, const ScalarType& type) {
  const Node::Kind kind = (*this)[node].kind;
  if (is_convertible(kind, type.kind)) {
    return kind == Node::Kind::object ? read_inline_object(node, type) : read_from_text(node, type);
  }
  if (kind == Node::Kind::null || kind == Node::Kind::blank) {
    const bool names_object =
        type.kind == ScalarType::Kind::object && !type.optional && support::is_name(text(node)) &&
        names_.look_up({declaring_object_, text(node), {}, type.object}).object;
    if (names_object) return object(node, type);
    return read_null(node, type.optional, type.kind == ScalarType::Kind::text ? "\"\"" : "");
  }
  report_scalar(node, type);
  return Value::error();
}

// A key is never null, so a key spelt like null is ordinary text.
Value OperandReader::key(std::uint32_t node) {
  const ScalarType& type = member_->field.type.key;
  const bool is_null_spelling = (*this)[node].kind == Node::Kind::null && !text(node).empty() &&
                                file_->language->operators_in_values;
  return is_null_spelling ? read_from_text(node, type) : scalar(node, type);
}

Value OperandReader::read_from_text(std::uint32_t node, const ScalarType& type) {
  if (!builder_.try_consume_text_budget(text(node), declaring_object_)) return make_error_value();
  switch (type.kind) {
    case ScalarType::Kind::boolean:
      return boolean(node, type);
    case ScalarType::Kind::text:
      return Value::text(text(node));
    case ScalarType::Kind::file:
      return file(node);
    case ScalarType::Kind::object:
      return object(node, type);
    case ScalarType::Kind::formula:
      return read_formula(node, type);
    default:
      return number(node, type);
  }
}

void OperandReader::report_scalar(std::uint32_t node, const ScalarType& type) {
  const Node& written = (*this)[node];
  const LanguageOptions& language = *file_->language;
  const DiagnosticBuilder diagnostic = report_mismatch(node, describe(type));
  const bool expects_text =
      type.kind == ScalarType::Kind::text || type.kind == ScalarType::Kind::file;
  if ((member_->field.type.optional || type.optional) && is_null_synonym(text(node))) {
    diagnostic.suggest(span(node), language.null, false);
  } else if (expects_text) {
    diagnostic.label("put the text in double quotes");
  } else if (written.kind == Node::Kind::name && type.kind == ScalarType::Kind::formula) {
    diagnostic.label("put the formula in double quotes")
        .fix(span(node), std::format("\"{}\"", text(node)), false);
  } else if (written.kind == Node::Kind::text && type.kind != ScalarType::Kind::formula) {
    diagnostic.label("leave out the quotes");
  } else if (const auto [advice, number] = suggest_number(text(node));
             is_numeric(type) && !advice.empty()) {
    diagnostic.label(advice);
    if (!number.empty()) diagnostic.fix(span(node), number, false);
  } else if (written.kind == Node::Kind::list) {
    diagnostic.label("write one value, without a list around it");
  } else if (written.kind == Node::Kind::name && type.kind == ScalarType::Kind::boolean) {
    constexpr std::string_view booleans[] = {"True", "False"};
    diagnostic.suggest(span(node), find_closest_match(text(node), booleans), false);
  } else if (written.kind == Node::Kind::map && written.content.count > 0 && in_list_) {
    const std::string_view first = text(written.content.first);
    if (language.find_operator(first)) {
      diagnostic.label(std::format("an operator goes around the list, as in `{}: {{{}: [A, B]}}`",
                                   member_->field.name, first));
    } else if (type.kind == ScalarType::Kind::object) {
      diagnostic.label(
          std::format("write only its name, or declare it here as `{}: {{is: …}}`", first));
    }
  } else if (written.kind == Node::Kind::map) {
    diagnostic.label("write one plain value here");
  }
}

Value OperandReader::number(std::uint32_t node, const ScalarType& type) {
  const std::string_view written = text(node);
  support::Precision precision = type.kind == ScalarType::Kind::integer
                                     ? support::Precision::integer
                                     : support::Precision::millionths;
  support::Decimal read = support::read_decimal(written, precision);
  const bool truncates = file_->language->fractions_fit_int;
  const bool is_element = in_list_ || &type == &member_->field.type.key;
  if (read.error == support::DecimalError::not_an_integer &&
      (truncates || (fractions_ && !is_element))) {
    read = support::read_decimal(written, precision = support::Precision::millionths);
    // A scalar keeps its fraction, which matters if it becomes a factor.
    if (read.error == support::DecimalError::none && truncates &&
        member_->field.type.shape != MemberType::Shape::scalar) {
      return Value::integer(read.value / Number::scale);
    }
  }
  if (read.error == support::DecimalError::none) {
    if (read.infinity != 0) return Value::infinity(read.infinity);
    return precision == support::Precision::integer
               ? Value::integer(read.value)
               : Value::number(Number::from_millionths(read.value));
  }
  const std::string corrected = support::suggest_decimal(written, precision);
  if (read.error == support::DecimalError::not_a_number && corrected.empty()) {
    report_scalar(node, type);
  } else {
    const DiagnosticBuilder diagnostic =
        error("bad-number", node,
              std::format("for `{}`, {}", member_->field.name,
                          written.size() <= limits::max_short_text
                              ? support::format_decimal_error(written, precision)
                              : quote_code(written) + " has too many digits"));
    if (!corrected.empty()) diagnostic.fix(span(node), corrected, false);
  }
  return Value::error();
}

bool OperandReader::has_boolean_default() const {
  const std::uint32_t node = catalog_.declaration(member_id_).default_value;
  if (node == declarations::none) return false;
  const ParsedFile& file = catalog_.parsed(member_->field.owner);
  return file.nodes[node].kind <= Node::Kind::boolean &&
         read_boolean(file.text(file.nodes[node].content));
}

// A number, and text that is more probably a mistyped number than a formula, read as for the type
// `number`.
Value OperandReader::read_formula(std::uint32_t node, const ScalarType& type) {
  const std::string_view written = support::trim_whitespace(text(node));
  if (support::read_decimal(written, support::Precision::millionths).error !=
      support::DecimalError::not_a_number) {
    return number(node, type);
  }
  FormulaReader reader{builder_, names_, declaring_object_, member_id_, (*this)[node]};
  if (const std::optional<bool> literal = read_boolean(written);
      literal && (support::equal_ignoring_case(written, *literal ? "true" : "false") ||
                  (has_boolean_default() && reader.is_unknown_word()))) {
    return Value::condition(*literal);
  }
  const bool is_number_with_unit = reader.is_malformed() &&
                                   !suggest_number(written).second.empty() &&
                                   !reader.has_formula_tokens();
  if (written.empty() || is_number_with_unit || reader.is_unknown_word()) return number(node, type);
  const Value value = reader.read();
  return value.has_value() ? value : make_error_value();
}

Value OperandReader::boolean(std::uint32_t node, const ScalarType& type) {
  if (const std::optional<bool> read = read_boolean(text(node))) return Value::boolean(*read);
  constexpr std::string_view booleans[] = {"true", "false"};
  report_mismatch(node, describe(type))
      .suggest(span(node), find_closest_match(text(node), booleans), false);
  return Value::error();
}

Value OperandReader::file(std::uint32_t node) {
  std::string written{text(node)};
  std::ranges::replace(written, '\\', '/');
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < ' '; };
  if (written.empty() || std::ranges::any_of(written, is_control)) {
    report_mismatch(node, "the path of a file").label("write it with `/` between its parts");
    return Value::error();
  }
  const FileInfo& from = catalog_[catalog_[declaring_object_].file];
  const bool absolute = written[0] == '/' || (written.size() > 1 && written[1] == ':');
  const std::string path = support::normalize_path(from.directory + written);
  const bool is_outside = absolute || !support::is_within(path, ".");
  if (is_outside || !is_inside_mod(path)) {
    error("file-outside-mod", node,
          std::format("{} {} outside the mod's directory", quote_code(text(node)),
                      is_outside ? "is" : "is a symbolic link to a path"))
        .label(
            "copy the file into the mod, and write its path relative to the directory of this "
            "file");
    return Value::error();
  }
  if (!builder_.try_consume_budget(path.size() / sizeof(Value), declaring_object_))
    return make_error_value();
  return Value::file(builder_.arena().join({path}), from.mod);
}

bool OperandReader::is_inside_mod(const std::string& path) {
  const ModId mod = catalog_[declaring_object_].mod;
  const auto [known, is_new] = inside_mod_.try_emplace({mod, path});
  if (!is_new) return known->second;
  const std::string& directory = catalog_.mods[mod.index].directory;
  std::string& root = canonical_directories_[mod];
  if (root.empty()) root = files_.canonical(directory);
  return known->second =
             support::is_within(files_.canonical(support::join_path(directory, path)), root);
}

Value OperandReader::object(std::uint32_t node, const ScalarType& type) {
  const NameReference reference{declaring_object_, text(node), (*this)[node].range, type.object,
                                member_->field.name};
  if (!support::is_dotted_name(reference.name)) {
    const bool takes_list = member_->field.type.shape == MemberType::Shape::set;
    report_mismatch(node, "the name of " + describe(type))
        .label(suggest_name_syntax(reference.name, in_list_, takes_list || in_list_));
    return Value::error();
  }
  if (member_->field.type.optional && is_null_synonym(reference.name) &&
      !names_.look_up(reference).object) {
    report_scalar(node, type);
    return Value::error();
  }
  const bool is_single = member_->field.type.shape == MemberType::Shape::set && !in_list_;
  if (is_single && (is_null_synonym(reference.name) || read_boolean(reference.name)) &&
      !names_.look_up(reference).object) {
    report_mismatch(node, "a list")
        .label(std::format("list what it is for, as in `[{}]`, or write `[]` for nothing",
                           make_example(type)));
    return Value::error();
  }
  const ObjectId found = names_.resolve(reference);
  if (!found) return make_error_value();
  if (!type.children || found != type.object) return Value::object(found);
  error("wrong-type", node,
        std::format("`{}` takes only children of {}, and not that object itself", reference.member,
                    builder_.name(found)))
      .label("name an object that inherits from it");
  return Value::error();
}

Value OperandReader::read_inline_object(std::uint32_t node, const ScalarType& type) {
  const Node& written = (*this)[node];
  const ObjectId declared{catalog_[catalog_[declaring_object_].file].first_object +
                          written.content.first};
  if (!type.object || builder_.data().is_a(declared, type.object) ||
      builder_[declared].has_unresolved_parents) {
    return Value::object(declared);
  }
  names_.report_type_mismatch({declaring_object_, get_last_part(catalog_[declared].name),
                               written.range, type.object, member_->field.name},
                              declared);
  return make_error_value();
}

}  // namespace reliquary::resolve
