#include "compiler/resolve/operand_reader.hpp"

#include <format>

#include "compiler/resolve/indentation.hpp"
#include "compiler/resolve/operator_keywords.hpp"
#include "compiler/resolve/suggestions.hpp"
#include "graph/arithmetic.hpp"
#include "graph/key_index.hpp"
#include "graph/text.hpp"
#include "support/characters.hpp"

namespace reliquary::resolve {

namespace {

// The range of a blank node is that of its key, if it has one.
std::string describe_blank_key(const ParsedFile& file, const Node& blank, std::string_view member) {
  const std::string_view key =
      file.source_text.substr(blank.range.begin, blank.range.end - blank.range.begin);
  if (key == member || !support::is_dotted_name(key)) return quote_code(member);
  return std::format("{} in {}", quote_code(key), quote_code(member));
}

}  // namespace

void OperandReader::start(ObjectId declaring_object, MemberId member, bool fractions) {
  declaring_object_ = declaring_object;
  file_ = &catalog_.parsed(declaring_object);
  member_id_ = member;
  member_ = &catalog_[member];
  fractions_ = fractions;
}

std::string_view OperandReader::text(std::uint32_t node) const {
  return (*this)[node].kind <= Node::Kind::null ? file_->text((*this)[node].content) : "";
}

Span OperandReader::span(std::uint32_t node) const {
  return catalog_.span(declaring_object_, (*this)[node].range);
}

Value OperandReader::make_error_value() {
  builder_.edit(declaring_object_).has_invalid_value = true;
  return Value::error();
}

DiagnosticBuilder OperandReader::error(std::string_view code, std::uint32_t node,
                                       std::string message) {
  make_error_value();
  if ((*this)[node].kind == Node::Kind::invalid) return {builder_, nullptr};
  return builder_.error(code, span(node), std::move(message));
}

DiagnosticBuilder OperandReader::report_mismatch(std::uint32_t node,
                                                 std::string_view expected_type) {
  return error("wrong-type", node,
               std::format("`{}` needs {}, but this is {}", member_->field.name, expected_type,
                           describe(node)));
}

std::string OperandReader::describe(std::uint32_t node) const {
  switch ((*this)[node].kind) {
    case Node::Kind::text:
      return "text";
    case Node::Kind::name:
      return "the name " + quote_code(text(node));
    case Node::Kind::blank:
      return "empty";
    case Node::Kind::list:
    case Node::Kind::empty:
      return "a list";
    case Node::Kind::map:
      return "a mapping";
    case Node::Kind::object:
      return "an object";
    default:
      return text(node).empty() ? "empty text" : quote_code(text(node));
  }
}

std::string OperandReader::describe(const ScalarType& type) const {
  switch (type.kind) {
    case ScalarType::Kind::integer:
      return "a whole number (an int)";
    case ScalarType::Kind::number:
      return file_->language->number_type == "number"
                 ? "a number"
                 : std::format("a number (a {})", file_->language->number_type);
    case ScalarType::Kind::formula:
      return describe(ScalarType{.kind = ScalarType::Kind::number}) + " or a formula";
    case ScalarType::Kind::boolean:
      return std::format("a bool, {}", file_->language->booleans);
    case ScalarType::Kind::text:
      return "text";
    case ScalarType::Kind::file:
      return "the path of a file";
    default:
      return type.object ? add_article(builder_.name(type.object)) : "an object";
  }
}

// `empty` is the spelling of the type's empty value, if it has one.
Value OperandReader::read_null(std::uint32_t node, bool optional, std::string_view empty) {
  if (optional) return Value::null();
  const std::string_view name = member_->field.name;
  const std::string instead = empty.empty() ? "" : std::format(" (`{}` is an empty one)", empty);
  error("empty-value", node,
        (*this)[node].kind == Node::Kind::blank
            ? std::format("a value for {} is missing here",
                          describe_blank_key(*file_, (*this)[node], name))
            : std::format("`{}` cannot be {} here, which only an optional value can", name,
                          file_->language->null))
      .label(std::format("write a value{}, or leave it out", instead));
  return Value::error();
}

Value OperandReader::read_member_value(std::uint32_t node) {
  const MemberType& type = member_->field.type;
  const Node::Kind kind = (*this)[node].kind;
  if (type.optional && (kind == Node::Kind::null || kind == Node::Kind::blank)) {
    return Value::null();
  }
  if (type.shape == MemberType::Shape::scalar) return scalar(node, type.element);
  return type.shape == MemberType::Shape::set ? set(node, type.element) : map(node);
}

Value OperandReader::set(std::uint32_t node, const ScalarType& type) {
  const Node& written = (*this)[node];
  const auto list = [&](std::string_view elements) {
    return std::vformat(file_->language->list, std::make_format_args(elements));
  };
  if (written.kind == Node::Kind::null || written.kind == Node::Kind::blank) {
    return read_null(node, false, list(""));
  }
  in_list_ = written.kind == Node::Kind::list || written.kind == Node::Kind::empty;
  if (!in_list_ && (written.kind == Node::Kind::map || !file_->language->lone_value_is_list)) {
    report_mismatch(node, "a list")
        .label(std::format("write it as `{}`", list(written.kind == Node::Kind::map
                                                        ? (written.content.count == 0 ? "" : "A, B")
                                                        : text(node))));
    return Value::error();
  }
  const declarations::IndexRange range =
      in_list_ ? written.content : declarations::IndexRange{node, 1};
  if (!builder_.try_consume_budget(range.count, declaring_object_)) return make_error_value();
  elements_.clear();
  nodes_.clear();
  for (std::uint32_t index = range.first; index < range.first + range.count; ++index) {
    const Value element = scalar(index, type);
    if (!element.has_value()) continue;
    elements_.push_back(element);
    nodes_.push_back(index);
  }
  in_list_ = false;
  if (elements_.size() > 1) remove_duplicates();
  return Value::set(builder_.arena().copy(elements_));
}

void OperandReader::remove_duplicates() {
  const bool allowed = file_->language->repeats_in_sets_are_dropped;
  const bool keeps_last = allowed && member_->repeats_move_back;
  if (keeps_last) std::ranges::reverse(elements_);
  const KeyIndex key_index{Value::set(elements_)};
  std::vector<std::size_t> duplicates;
  for (std::size_t index = 0; index < elements_.size(); ++index) {
    const std::uint32_t first = key_index.find(elements_[index]);
    if (first == index) continue;
    duplicates.push_back(index);
    if (!allowed) report_duplicate(nodes_[index], nodes_[first], "this list");
  }
  for (const std::size_t index : duplicates) elements_[index] = {};
  std::erase_if(elements_, [](Value element) { return !element.has_value(); });
  if (keeps_last) std::ranges::reverse(elements_);
}

void OperandReader::report_duplicate(std::uint32_t node, std::uint32_t earlier,
                                     std::string_view what) {
  const Span location = span(node);
  const std::string_view written =
      file_->source_text.substr(location.begin, location.end - location.begin);
  builder_
      .error("repeated-element", location,
             std::format("{} is in {} twice", quote_code(written), what))
      .label("keep only one of the two")
      .note("it is first given here", span(earlier));
}

Value OperandReader::map(std::uint32_t node) {
  const Node& written = (*this)[node];
  const MemberType& type = member_->field.type;
  if (written.kind == Node::Kind::null || written.kind == Node::Kind::blank) {
    return read_null(node, false, "{}");
  }
  if (written.kind != Node::Kind::map && written.kind != Node::Kind::empty) {
    report_not_map(node);
    return Value::error();
  }
  if (!builder_.try_consume_budget(written.content.count, declaring_object_))
    return make_error_value();
  entries_.clear();
  nodes_.clear();
  for (std::uint32_t pair = 0; pair < written.content.count; pair += 2) {
    const std::uint32_t index = written.content.first + pair;
    if (const std::uint32_t count = report_misindented(index, written.content)) {
      pair += count - 2;
      continue;
    }
    if ((*this)[index + 1].kind == Node::Kind::map || (*this)[index + 1].kind == Node::Kind::list) {
      report_mapped(index);
      continue;
    }
    if (is_operator_in_text(index + 1, {.element = type.element})) continue;
    entries_.push_back({key(index), scalar(index + 1, type.element)});
    nodes_.push_back(index);
  }
  remove_invalid_entries(entries_, nodes_);
  return Value::map(builder_.arena().copy(entries_));
}

std::uint32_t OperandReader::report_misindented(std::uint32_t key, declarations::IndexRange pairs) {
  const LanguageOptions& language = *file_->language;
  const MemberType& type = member_->field.type;
  const bool any_key =
      type.shape == MemberType::Shape::map && type.key.kind == ScalarType::Kind::text;
  if (!language.operators_in_values) return 0;
  const bool is_operator = language.find_operator(text(key)).has_value();
  // Either keys are missing below an operator, or an operator is missing below a key.
  std::uint32_t end = key + 2;
  while ((*this)[key + 1].kind == Node::Kind::blank && end < pairs.first + pairs.count &&
         language.find_operator(text(end)).has_value() != is_operator &&
         (is_operator || !any_key || !type.element.optional)) {
    end += 2;
  }
  if (end > key + 2) {
    report_outdented(builder_, declaring_object_, (*this)[key + 2].range, (*this)[key].range);
    return end - key;
  }
  const std::string_view token = text(key);
  if (is_operator || any_key || token.empty() || token[0] != support::to_lower(token[0]) ||
      names_.look_up({declaring_object_, token, {}, type.key.object}).object) {
    return 0;
  }
  return report_if_overindented(builder_, declaring_object_, member_->field.name, token,
                                (*this)[key].range)
             ? 2
             : 0;
}

// Quoted text is never taken for an operator.
bool OperandReader::is_operator_in_text(std::uint32_t node, const MemberType& type) {
  const Node& written = (*this)[node];
  if (written.kind != Node::Kind::scalar) return false;
  const std::optional<OperatorInText> found = parse_operator_in_text(text(node));
  if (!found) return false;
  if (type.element.kind == ScalarType::Kind::text || type.element.kind == ScalarType::Kind::file) {
    const std::string_view from_space = file_->source_text.substr(written.range.begin - 1);
    if (!from_space.starts_with(" +=")) return false;
  }
  const LanguageOptions& language = *file_->language;
  const Operator op = get_equivalent_operator(found->op, type);
  const DiagnosticBuilder diagnostic =
      error("bad-operator", node,
            std::format("{} is not how an operator is written here", quote_code(text(node))));
  const std::string suggestion =
      std::format("{{{}: {}}}", language.get_operator_spelling(op), found->operand);
  if (!supports_operator(type, op) || language.get_operator_spelling(op).empty()) {
    diagnostic.label(describe_operators(language, type));
  } else {
    const bool of_key = type.shape != member_->field.type.shape;
    diagnostic
        .label(std::format("write {}{}", quote_code(suggestion), of_key ? ", inside `with`" : ""))
        .fix(span(node), suggestion, false);
  }
  return true;
}

std::string OperandReader::make_example(const ScalarType& type) {
  if (is_numeric(type)) return "1";
  if (type.kind != ScalarType::Kind::object) return "…";
  const ObjectId found = names_.find_example({declaring_object_, "", {}, type.object});
  return std::string{found ? builder_.get_local_name(found).substr(0, 100) : "Name"};
}

void OperandReader::report_not_map(std::uint32_t node) {
  const MemberType& type = member_->field.type;
  const DiagnosticBuilder diagnostic = report_mismatch(node, "a map of keys with values");
  if ((*this)[node].kind == Node::Kind::object) {
    diagnostic.label("declare the object elsewhere, and write its name and a value here");
    return;
  }
  const bool is_key =
      type.key.kind == ScalarType::Kind::object && support::is_dotted_name(text(node));
  diagnostic.label(std::format(
      "write it like `{{{}: {}}}`{}", is_key ? std::string{text(node)} : make_example(type.key),
      is_key || text(node).empty() ? make_example(type.element) : std::string{text(node)},
      (*this)[node].kind == Node::Kind::list && file_->language->operators_in_values
          ? ", with no `-` or `[`"
          : ""));
}

// Reports a collection that is written as the value of a map's key.
void OperandReader::report_mapped(std::uint32_t key_node) {
  const Node& mapped = (*this)[key_node + 1];
  const std::string_view inner =
      mapped.kind == Node::Kind::map && mapped.content.count > 0 ? text(mapped.content.first) : "";
  if (!file_->language->find_operator(inner)) {
    report_mismatch(key_node + 1, describe(member_->field.type.element) + " for each key");
    return;
  }
  error(
      "bad-operator", mapped.content.first,
      std::format("`{}` can change one key of `{}` only inside `with`", inner, member_->field.name))
      .label(std::format("write `{}: {{with: {{{}: {{{}: …}}}}}}`", member_->field.name,
                         text(key_node), inner));
}

void OperandReader::remove_invalid_entries(std::vector<MapEntry>& entries,
                                           std::vector<std::uint32_t>& key_nodes) {
  const KeyIndex key_index{Value::map(entries)};
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const std::uint32_t first =
        entries[index].key.has_value() ? key_index.find(entries[index].key) : 0;
    if (entries[index].key.has_value() && first != index) {
      report_duplicate(key_nodes[index], key_nodes[first], "this mapping");
    }
    if (!entries[index].key.has_value() || first != index) entries[index].value = Value::error();
  }
  std::size_t kept = 0;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (!entries[index].value.has_value()) continue;
    entries[kept] = entries[index];
    key_nodes[kept++] = key_nodes[index];
  }
  entries.resize(kept);
  key_nodes.resize(kept);
}

}  // namespace reliquary::resolve
