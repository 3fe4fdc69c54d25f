#include "compiler/resolve/operation_reader.hpp"

#include <compare>
#include <format>

#include "compiler/resolve/operator_keywords.hpp"
#include "compiler/resolve/suggestions.hpp"
#include "graph/arithmetic.hpp"
#include "graph/text.hpp"
#include "support/decimal.hpp"

namespace reliquary::resolve {
namespace {

using Shape = MemberType::Shape;

bool is_collection(const Node& node) {
  return node.kind == Node::Kind::list || node.kind == Node::Kind::map;
}

}  // namespace

void OperationReader::read(ObjectId declaring_object, MemberId member,
                           const declarations::Statement& statement) {
  field_ = &catalog_[member].field;
  language_ = &catalog_.language(declaring_object);
  prototype_ = {.operand = {},
                .member = member,
                .declaring_object = declaring_object,
                .range = statement.member.range,
                .overrides = statement.overrides};
  // In a patch on a patch, the target's operator decides whether an int's operand may have a
  // fraction.
  const ObjectId target = catalog_[declaring_object].target;
  operands_.start(declaring_object, member, target && catalog_[target].is_patch);

  const std::uint32_t node = statement.value;
  if (language_->operators_in_values) {
    if (has_operators(operands_[node])) return read_operators(node);
    if (operands_.is_operator_in_text(node, field_->type)) return add_invalid(node);
  }
  const Operator op = language_->overloaded_operators
                          ? get_equivalent_operator(statement.op, field_->type)
                          : statement.op;
  if (supports_operator(field_->type, op)) return read_operand(op, node);
  report_operator(statement.op, field_->type,
                  catalog_.span(declaring_object, statement.member.range));
  add_invalid(node);
}

void OperationReader::add(Operator op, std::uint32_t node, Value operand) {
  Operation& added = operations_.emplace_back(prototype_);
  added.op = operand.has_value() ? op : Operator::assign;
  added.node = node;
  added.operand = operand;
}

std::optional<Operator> OperationReader::find_operator(std::uint32_t key) const {
  return language_->find_operator(operands_.text(key));
}

// In a map with text keys, a key spelt like an operator is one only if its value shows that.
bool OperationReader::has_operators(const Node& node) const {
  if (node.kind != Node::Kind::map || node.content.count == 0) return false;
  const MemberType& type = field_->type;
  if (type.shape != Shape::map) return true;
  const bool any_key = type.key.kind == ScalarType::Kind::text;
  for (std::uint32_t key = node.content.first; key < node.content.first + node.content.count;
       key += 2) {
    const Node& value = operands_[key + 1];
    const std::optional<Operator> op = find_operator(key);
    if (is_collection(value)) {
      const bool changes_key = value.kind == Node::Kind::map && value.content.count > 0 &&
                               find_operator(value.content.first);
      const std::string_view token = operands_.text(key);
      if (op || (!changes_key && suggest_operator(token))) return true;
    } else if (op && !any_key) {
      // Unless it is outdented from below an empty key.
      if (key == node.content.first || operands_[key - 1].kind != Node::Kind::blank) return true;
    } else if ((op == Operator::remove || op == Operator::keep) && node.content.count == 2) {
      const support::Decimal number =
          support::read_decimal(operands_.text(key + 1), support::Precision::millionths);
      if (!is_numeric(type.element) || number.error == support::DecimalError::not_a_number)
        return true;
    }
  }
  return false;
}

void OperationReader::read_operators(std::uint32_t node) {
  const declarations::IndexRange pairs = operands_[node].content;
  const std::size_t first = operations_.size();
  std::optional<Operator> earlier;
  bool paired = false;
  for (std::uint32_t key = pairs.first; key < pairs.first + pairs.count; key += 2) {
    if (operands_.report_misindented(key, pairs) > 0) return add_invalid(node);
    const std::optional<Operator> op = read_operator(key, field_->type);
    if (!op) return add_invalid(node);
    const auto extends = [](Operator subset) {
      return subset == Operator::add || subset == Operator::with;
    };
    const bool is_allowed = !earlier || (!std::exchange(paired, true) &&
                                         ((*earlier == Operator::remove && extends(*op)) ||
                                          (*op == Operator::remove && extends(*earlier))));
    if (!is_allowed) {
      operands_
          .error(
              "bad-operator", key,
              std::format("`{}` cannot be combined with `{}`, as a member takes only one operator",
                          language_->get_operator_spelling(*op),
                          language_->get_operator_spelling(*earlier)))
          .label(field_->type.shape == Shape::scalar
                     ? "do the second step in a patch, or in an object that inherits from this one"
                     : "only `remove` can go with `add` or `with`");
      return add_invalid(node);
    }
    earlier = op;
    read_operand(*op, key + 1);
    if (*op != Operator::remove) continue;
    const auto begin = operations_.begin() + static_cast<std::ptrdiff_t>(first);
    std::rotate(begin, operations_.end() - 1, operations_.end());
  }
}

std::optional<Operator> OperationReader::read_operator(std::uint32_t key, const MemberType& type) {
  const std::string_view token = operands_.text(key);
  const Span location = catalog_.span(prototype_.declaring_object, operands_[key].range);
  if (const std::optional<Operator> op = find_operator(key)) {
    if (supports_operator(type, *op)) return op;
    const Operator suggestion = get_equivalent_operator(*op, type);
    report_operator(*op, type, location)
        .suggest(
            location,
            supports_operator(type, suggestion) ? language_->get_operator_spelling(suggestion) : "",
            false);
    return {};
  }
  const std::optional<Operator> suggestion = suggest_operator(token);
  const bool is_object = type.element.kind == ScalarType::Kind::object;
  const Node::Kind value = operands_[key + 1].kind;
  if ((token == "is" || token == "patch") && is_object) {
    operands_.error("bad-object", key, "an object that is declared in place needs a name")
        .label("write `Name:` first, with its members indented below it");
  } else if (!suggestion && type.shape == Shape::scalar &&
             type.element.kind == ScalarType::Kind::text) {
    operands_
        .error("wrong-type", key,
               std::format("`{}` needs text, but this is a mapping with the key {}", field_->name,
                           quote_code(token)))
        .label("put the text in double quotes");
  } else if (!suggestion && type.shape == Shape::set) {
    operands_
        .error("wrong-type", key,
               std::format("`{}` needs a list, but this is a mapping with the key {}", field_->name,
                           quote_code(token)))
        .label(value == Node::Kind::map && is_object
                   ? "an object that is declared here needs an `is`, and a `-` before its name"
                   : "write the elements as `[A, B]`, or each on a line after a `-`");
  } else if (!suggestion && type.shape == Shape::map) {
    operands_
        .error("bad-operator", key,
               std::format("the key {} cannot be combined with an operator", quote_code(token)))
        .label("put it inside `with`, indented below that");
  } else {
    const Operator equivalent =
        suggestion ? get_equivalent_operator(*suggestion, type) : Operator::assign;
    operands_.error("bad-operator", key, std::format("{} is not an operator", quote_code(token)))
        .label(describe_operators(*language_, type))
        .suggest(
            location,
            supports_operator(type, equivalent) ? language_->get_operator_spelling(equivalent) : "",
            false);
  }
  return {};
}

DiagnosticBuilder OperationReader::report_operator(Operator op, const MemberType& type,
                                                   Span location) {
  return builder_
      .error("bad-operator", location,
             std::format("the operator `{}` cannot change `{}`, which is of the type `{}`",
                         language_->get_operator_spelling(op), field_->name,
                         builder_.format_type(field_->type)))
      .label(describe_operators(*language_, type));
}

// Rejects inline declarations in the operand of `remove` or `keep`.
void OperationReader::check_exists(std::uint32_t node) {
  const Node& written = operands_[node];
  const auto range =
      written.kind == Node::Kind::list ? written.content : declarations::IndexRange{node, 1};
  for (std::uint32_t index = range.first; index < range.first + range.count; ++index) {
    if (operands_[index].kind != Node::Kind::object) continue;
    operands_
        .error("bad-operator", index,
               std::format("this declares a new object, which cannot be in `{}` yet", field_->name))
        .label("write only the name of the one that is there");
  }
}

void OperationReader::read_operand(Operator op, std::uint32_t node) {
  const MemberType& type = field_->type;
  const bool is_map = operands_[node].kind == Node::Kind::map;
  if (is_assignment(op)) return add(op, node, operands_.read_member_value(node));
  if (type.shape == Shape::scalar) return add(op, node, read_scalar_operand(op, node));
  if (op == Operator::remove || op == Operator::keep) check_exists(node);
  if (type.shape == Shape::set) return add(op, node, operands_.set(node, type.element));
  if (op == Operator::with && is_map && language_->operators_in_values) return read_changes(node);
  const bool takes_pairs =
      op == Operator::with || (op == Operator::keep && is_map && language_->overloaded_operators);
  add(op, node, takes_pairs ? operands_.map(node) : operands_.set(node, type.key));
}

Value OperationReader::read_scalar_operand(Operator op, std::uint32_t node) {
  const ScalarType::Kind kind = field_->type.element.kind;
  const bool is_factor = is_scaling(op) && kind == ScalarType::Kind::integer;
  const Value operand =
      operands_.scalar(node, {.kind = is_factor ? ScalarType::Kind::number : kind});
  // Checked here, because a deferred patch would fail only when it is applied.
  if (op != Operator::divide || operand != Value::number({})) return operand;
  operands_.error("impossible-operation", node,
                  std::format("`{}` cannot be divided by zero", field_->name));
  return Value::error();
}

void OperationReader::read_changes(std::uint32_t node) {
  const declarations::IndexRange pairs = operands_[node].content;
  if (!builder_.try_consume_budget(pairs.count, prototype_.declaring_object))
    return add_invalid(node);
  std::vector<MapEntry> entries;
  std::vector<std::uint32_t> keys;
  std::vector<Operator> operators(pairs.count / 2);
  for (std::uint32_t key = pairs.first; key < pairs.first + pairs.count; key += 2) {
    if (const std::uint32_t count = operands_.report_misindented(key, pairs)) {
      key += count - 2;
      continue;
    }
    if (report_operator_as_key(key)) continue;
    const Value name = operands_.key(key);
    const auto [op, operand] = read_change(key + 1);
    entries.push_back({name, operand});
    keys.push_back(key);
    operators[(key - pairs.first) / 2] = op;
  }
  operands_.remove_invalid_entries(entries, keys);
  if (entries.empty()) return add(Operator::with, node, Value::map({}));
  for (const Operator op :
       {Operator::with, Operator::add, Operator::subtract, Operator::multiply, Operator::divide}) {
    std::vector<MapEntry> subset;
    for (std::size_t index = 0; index < entries.size(); ++index) {
      if (operators[(keys[index] - pairs.first) / 2] == op) subset.push_back(entries[index]);
    }
    if (!subset.empty()) add(op, node, Value::map(builder_.arena().copy(subset)));
  }
}

// If a key inside `with` is a misindented operator, reports it and returns true.
bool OperationReader::report_operator_as_key(std::uint32_t key) {
  if (field_->type.key.kind != ScalarType::Kind::object || !find_operator(key)) return false;
  operands_
      .error("indentation", key,
             std::format("the operator `{}` is where a key of `{}` is expected",
                         operands_.text(key), field_->name))
      .label(find_operator(key) == Operator::remove ? "indent it less, to the level of `with`"
                                                    : "indent it below the key that it changes");
  return true;
}

// Reads the operator and operand of one key inside `with`.
std::pair<Operator, Value> OperationReader::read_change(std::uint32_t node) {
  const ScalarType& element = field_->type.element;
  const Node& written = operands_[node];
  if (operands_.is_operator_in_text(node, {.element = element}))
    return {Operator::with, Value::error()};
  if (written.kind != Node::Kind::map || written.content.count == 0) {
    return {Operator::with, operands_.scalar(node, element)};
  }
  const std::uint32_t key = written.content.first;
  std::optional<Operator> op = read_operator(key, {.element = element});
  if (op && written.content.count > 2) {
    operands_.error("bad-operator", key + 2, "a key inside `with` takes only one operator")
        .label(find_operator(key + 2)
                   ? "do the second step in a patch, or in an object that inherits from this one"
                   : "if this is the next key, indent it less");
    op.reset();
  }
  if (!op) {
    builder_.edit(prototype_.declaring_object).has_invalid_value = true;
    return {Operator::with, Value::error()};
  }
  if (is_assignment(*op)) return {Operator::with, operands_.scalar(key + 1, element)};
  return {*op, read_scalar_operand(*op, key + 1)};
}

}  // namespace reliquary::resolve
