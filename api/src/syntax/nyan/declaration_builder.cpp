#include "syntax/nyan/declaration_builder.hpp"

#include <algorithm>
#include <format>
#include <reliquary/keywords.hpp>
#include <reliquary/number.hpp>
#include <utility>

#include "support/decimal.hpp"
#include "support/limits.hpp"
#include "support/type_keywords.hpp"
#include "syntax/key_set.hpp"
#include "syntax/nyan/parser.hpp"

namespace reliquary::nyan {
namespace {

using declarations::IndexRange;
using Index = std::uint32_t;
using ValueNode = declarations::Node;
using ValueKind = ValueNode::Kind;

// Moves the elements of `pending` from `first` on to the end of `destination`.
template <class T>
IndexRange move_pending(std::vector<T>& pending, std::size_t first, std::vector<T>& destination) {
  const IndexRange range{Index(destination.size()), Index(pending.size() - first)};
  destination.append_range(std::span{pending}.subspan(first));
  pending.resize(first);
  return range;
}

class DeclarationBuilder {
 public:
  DeclarationBuilder(const syntax::Tree& tree, support::Reporter& reporter,
                     declarations::ParsedFile& file)
      : tree_{tree}, reporter_{reporter}, file_{file} {}

  void lower_file() {
    for (const Node& root : tree_.get_roots()) {
      if (root.kind == NodeKind::object) {
        lower_object(root, declarations::none);
      } else if (!root.is_invalid) {
        const Node* alias = root.find_child(Role::value);
        file_.imports.push_back({make_token(*root.find_child(Role::key)),
                                 alias != nullptr ? make_token(*alias) : declarations::Token{}});
      }
    }
  }

 private:
  static declarations::Token make_token(const Node& name) {
    return {{name.value_offset, name.value_offset + name.value_length},
            {name.value_offset, name.value_length}};
  }

  [[noreturn]] void throw_error(const Node& node, support::DiagnosticMessage message) {
    reporter_.error(make_token(node).range, std::move(message));
    throw ParseError{};
  }

  void lower_object(const Node& node, Index enclosing) {
    if (file_.objects.size() > support::limits::objects) return;
    const auto index = static_cast<Index>(file_.objects.size());
    file_.objects.emplace_back();
    declarations::Object object{.name = make_token(*node.find_child(Role::key)),
                                .enclosing = enclosing,
                                .parents = {Index(file_.tokens.size()), 0},
                                .has_skipped_members = node.is_invalid};
    declarations::Details details{.added_parents = {Index(file_.added_parents.size()), 0}};
    const std::size_t first_statement = pending_statements_.size();
    const std::size_t first_field = pending_fields_.size();
    syntax::KeySet member_names{tree_};
    for (const Node& child : node.get_children()) {
      if (child.kind == NodeKind::member) {
        if (!lower_member(child, member_names)) object.has_skipped_members = true;
      } else if (child.kind == NodeKind::object) {
        lower_object(child, index);
      } else if (child.role == Role::target) {
        details.target = make_token(child);
      } else if (child.role == Role::added_parent) {
        file_.added_parents.push_back({make_token(child), tree_.text[child.range.begin] != '+'});
        ++details.added_parents.count;
      } else if (child.role == Role::parent) {
        file_.tokens.push_back(make_token(child));
        ++object.parents.count;
      }
    }
    object.statements = move_pending(pending_statements_, first_statement, file_.statements);
    details.fields = move_pending(pending_fields_, first_field, file_.fields);
    if (details.fields.count + details.target.text.count != 0) {
      object.details = static_cast<Index>(file_.details.size());
      file_.details.push_back(details);
    }
    file_.objects[index] = object;
  }

  // Returns false after an error. The type and the value of a member are invalid until lowered.
  bool lower_member(const Node& member, syntax::KeySet& member_names) try {
    const Node& name = *member.find_child(Role::key);
    if (const Node* earlier = member_names.insert(name)) {
      reporter_.report_duplicate_key(name.range, earlier->range, tree_.get_value(name));
      throw ParseError{};
    }
    const std::string_view spelling = tree_.get_value(member);
    const Index value_index = spelling.empty() ? declarations::none : Index(file_.nodes.size());
    if (!spelling.empty()) file_.nodes.push_back({name.range, {}});
    if (const Node* type = member.find_child(Role::type)) {
      declarations::Field& field = pending_fields_.emplace_back(make_token(name));
      field.has_invalid_type = true;
      if (type->is_invalid) return false;
      lower_type(*type, field, nullptr);
      field.has_invalid_type = false;
      field.default_value = value_index;
    } else if (!spelling.empty()) {
      constexpr Operator operators[] = {Operator::add,         Operator::subtract,
                                        Operator::multiply,    Operator::divide,
                                        Operator::logical_and, Operator::logical_or};
      const std::size_t override_count = spelling.find_first_not_of('@');
      const char sign = spelling[override_count];
      pending_statements_.push_back(
          {make_token(name), value_index,
           sign == '=' ? Operator::set : operators[operator_signs.find(sign)],
           static_cast<std::uint8_t>(override_count)});
    }
    if (!member.is_invalid && !spelling.empty()) {
      const ValueNode value = lower_value(*member.find_child(Role::value));
      file_.nodes[value_index] = value;
    }
    return !member.is_invalid;
  } catch (const ParseError&) {
    file_.skipped_ranges.push_back(member.range);
    return false;
  }

  // `inner` is the key or element type that `type` describes, or null for the member's whole type.
  void lower_type(const Node& type, declarations::Field& field, declarations::ScalarType* inner) {
    declarations::ScalarType& scalar = inner != nullptr ? *inner : field.element;
    const std::string_view name = tree_.get_value(type);
    const Node* argument = type.find_child(Role::type);
    if (name == "set" || name == "orderedset" || name == "dict") {
      if (inner != nullptr) {
        throw_error(
            type, {"bad-type", "a set or dict holds only single values, and no other set or dict"});
      }
      if (scalar.abstract || scalar.children) {
        throw_error(
            type,
            {"bad-type", "`abstract` and `children` go around an object, inside the set or dict"});
      }
      field.shape = name == "dict" ? MemberType::Shape::map : MemberType::Shape::set;
      field.repeats_move_back = name == "orderedset";
      if (name == "dict") {
        lower_type(*argument, field, &field.key);
        argument += argument->subtree_size;
      }
      lower_type(*argument, field, &field.element);
    } else if (name == "optional" || name == "abstract" || name == "children") {
      if (name == "optional" && inner != nullptr &&
          (field.shape == MemberType::Shape::set || inner == &field.key)) {
        throw_error(type, {"bad-type",
                           "the elements of a set and the keys of a dict cannot be `optional`"});
      }
      (name == "abstract"   ? scalar.abstract
       : name == "children" ? scalar.children
       : inner != nullptr   ? scalar.optional
                            : field.optional) = true;
      lower_type(*argument, field, inner);
    } else {
      lower_scalar_type(type, scalar);
    }
  }

  void lower_scalar_type(const Node& type, declarations::ScalarType& scalar) {
    const std::string_view name = tree_.get_value(type);
    const std::string_view suggestion = name == "ordered_set" ? "orderedset"
                                        : name == "map"
                                            ? "dict"
                                            : support::suggest_type_keyword(name, "float");
    if (!suggestion.empty() || type.range != make_token(type).range) {
      const support::DiagnosticMessage message{
          "bad-type", std::format("there is no type `{}`", support::truncate_text(name))};
      throw_error(type, suggestion.empty()
                            ? support::add_suggestion(
                                  message, name, support::get_keyword_texts(keywords::nyan_types))
                            : support::add_suggestion(message, suggestion));
    }
    scalar.kind = support::parse_scalar_kind(name, "float");
    if (scalar.kind == ScalarType::Kind::object) {
      scalar.object = make_token(type);
    } else if (scalar.abstract || scalar.children) {
      throw_error(type, {"bad-type", std::format("`abstract` and `children` go around an object, "
                                                 "and `{}` is none",
                                                 name)});
    }
  }

  ValueNode lower_value(const Node& node) {
    if (node.is_invalid) throw ParseError{};
    if (node.kind != NodeKind::scalar) {
      const IndexRange children{Index(file_.nodes.size()), node.subtree_size - 1U};
      for (const Node& child : node.get_children()) file_.nodes.push_back(lower_value(child));
      if (children.count == 0 && tree_.text[node.range.begin] == '{') {
        return {node.range, children, ValueKind::empty};
      }
      return {node.range, children,
              node.kind == NodeKind::mapping ? ValueKind::map : ValueKind::list};
    }
    const std::string_view text = tree_.get_value(node);
    if (node.style != Style::plain) return {node.range, make_token(node).text, ValueKind::text};
    if (!support::is_name_start(text[0])) return lower_number(node);
    return {node.range, make_token(node).text,
            text == "None"                      ? ValueKind::null
            : text == "True" || text == "False" ? ValueKind::boolean
            : text == "inf"                     ? ValueKind::number
                                                : ValueKind::name};
  }

  ValueNode lower_number(const Node& node) {
    constexpr auto precision = support::Precision::millionths;
    ValueNode number{node.range, make_token(node).text, ValueKind::number};
    if (const std::string_view text = tree_.get_value(node);
        text.ends_with('f') && text.contains('.') && !text.ends_with("inf")) {
      --number.content.count;
    }
    const std::string_view text = file_.text(number.content);
    if (std::ranges::all_of(text, support::is_digit)) return number;
    const support::Decimal decimal = support::read_decimal(text, precision);
    if (decimal.error == support::DecimalError::not_a_number ||
        decimal.error == support::DecimalError::separator) {
      throw_error(node,
                  {"syntax", support::format_decimal_error(support::truncate_text(text), precision),
                   "", support::suggest_decimal(text, precision)});
    }
    if (decimal.error != support::DecimalError::too_many_places) return number;
    const std::string_view mantissa = text.substr(0, text.find_first_of("eE"));
    if (decimal.value == 0 && mantissa.find_first_of("123456789") != mantissa.npos) {
      reporter_.report(Severity::warning, node.range,
                       {"rounded-to-zero",
                        std::format("`{}` becomes 0, because a float keeps six decimal places",
                                    support::truncate_text(text)),
                        "the smallest step is 0.000001"});
    }
    const std::string rounded = to_string(Number::from_millionths(decimal.value));
    number.content = {Index(file_.source_text.size() + file_.strings.size()),
                      Index(rounded.size())};
    file_.strings += rounded;
    return number;
  }

  const syntax::Tree& tree_;
  support::Reporter& reporter_;
  declarations::ParsedFile& file_;
  std::vector<declarations::Statement> pending_statements_;  // of the open objects
  std::vector<declarations::Field> pending_fields_;
};

}  // namespace

void lower_tree(const syntax::Tree& tree, support::Reporter& reporter,
                declarations::ParsedFile& file) {
  file.strings = tree.decoded_values;
  file.skipped_ranges = tree.skipped_ranges;
  file.statements.reserve(tree.nodes.size() / 4);
  file.nodes.reserve(tree.nodes.size() / 3);
  DeclarationBuilder{tree, reporter, file}.lower_file();
}

}  // namespace reliquary::nyan
