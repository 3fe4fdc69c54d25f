#include <algorithm>
#include <reliquary/builtin.hpp>

#include "lsp/completion/languages.hpp"
#include "lsp/source/nodes.hpp"
#include "lsp/source/text.hpp"

namespace reliquary::tools::lsp::completion {
namespace {

using Shape = MemberType::Shape;
using syntax::Node;
using syntax::NodeKind;
using syntax::Role;

constexpr MemberType bool_type{.element{.kind = ScalarType::Kind::boolean}};

// Returns null if the cursor is in no word, or directly after a colon, where a space must follow.
const Node* find_typed_node(const syntax::Tree& tree, const CompletionBuilder& builder) {
  if (tree.text.substr(0, builder.get_name_begin()).ends_with(':')) return nullptr;
  return source::find_word_node(tree, builder.get_offset());
}

// Returns whether `node` is an element of a sequence, or a key of such an element.
bool is_in_sequence(const Node& node) {
  const Node* parent = (node.role == Role::key ? *node.get_parent() : node).get_parent();
  return parent != nullptr && parent->kind == NodeKind::sequence;
}

// A value at the start of a line becomes a key when its colon is typed.
bool can_be_key(const syntax::Tree& tree, const Node& node) {
  if (is_in_sequence(node)) return false;
  const std::size_t line_begin = source::find_line_begin(tree.text, node.range.begin);
  return node.role != Role::value || source::skip_blanks(tree.text, line_begin) == node.range.begin;
}

std::vector<std::string_view> get_sibling_keys(const syntax::Tree& tree, const Node& node) {
  std::vector<std::string_view> keys;
  if (node.role != Role::key) return keys;
  for (const Node& sibling : node.get_parent()->get_children()) {
    if (&sibling != &node && sibling.role == Role::key) keys.push_back(tree.get_value(sibling));
  }
  return keys;
}

// Follows the keys from the root to the cursor, to determine what is expected there.
class YamlCompleter {
 public:
  YamlCompleter(Scope& scope, const syntax::Tree& tree) : scope_{scope}, tree_{tree} {}

  void enter_key(const Node& key) {
    const std::string_view name = tree_.get_value(key);
    if (name == "<<") return;
    switch (std::exchange(context_, Context::none)) {
      case Context::file:
        return enter_object(key, {});
      case Context::object:
        return enter_object_key(name);
      case Context::fields:
        member_ = scope_.find_member(name);
        context_ = Context::field;
        return;
      case Context::field:
        if (name == "type") context_ = Context::type;
        if (name == "default" && member_)
          expect_value(scope_.get_graph().field(member_).type, false);
        return;
      case Context::value:
        return is_in_sequence(key) ? enter_object(key, type_.element.object)
                                   : enter_value_key(name);
      default:
        return;
    }
  }

  void add_items(const Node& node, CompletionBuilder& builder) const {
    if (node.role == Role::key && is_in_sequence(node)) return;  // the name of a new object
    const bool is_key = can_be_key(tree_, node);
    if (is_key && (context_ == Context::object || context_ == Context::field)) {
      builder.begin_keys(get_sibling_keys(tree_, node));
      if (context_ == Context::field) return builder.add_keywords(keywords::field_keys);
      builder.add_members(scope_);
      builder.add_keywords(keywords::object_keys);
    } else if (context_ == Context::field || context_ == Context::type) {
      builder.add_keywords(keywords::yaml_types);
      builder.add_objects(scope_);
    } else if (context_ == Context::parents) {
      builder.add_objects(scope_, [&](ObjectId object) { return can_be_parent(object); });
    } else if (context_ == Context::target) {
      builder.add_objects(scope_, [&](ObjectId object) { return object != scope_.get_object(); });
    } else if (context_ == Context::value && is_inside_formula(node, builder)) {
      complete_formula(scope_, tree_, node, member_, builder);
    } else if (context_ == Context::value) {
      if (!is_key || (node.role == Role::value && type_.shape == Shape::scalar)) {
        add_values(node, builder);
      }
      if (is_key) add_value_keys(node, builder);
    }
  }

 private:
  enum class Context : std::uint8_t {
    file,
    object,
    parents,
    target,
    fields,
    field,
    type,
    value,
    none
  };

  void expect_value(const MemberType& type, bool allows_operators) {
    context_ = Context::value;
    type_ = type;
    allows_operators_ = allows_operators;
  }

  void enter_object(const Node& key, ObjectId expected_type) {
    std::vector<std::string_view> base_names;
    for (const std::string_view base_key : {"is", "patch"}) {
      const Node* value = tree_.find_value(key.get_mapped_value(), base_key);
      if (value == nullptr) continue;
      const Node& bases = tree_.resolve_alias(*value);
      if (bases.kind == NodeKind::scalar) base_names.push_back(tree_.get_value(bases));
      for (const Node& base : bases.get_children()) {
        base_names.push_back(tree_.get_value(tree_.resolve_alias(base)));
      }
    }
    scope_.enter_object(tree_.get_value(key), base_names, expected_type);
    expected_object_type_ = expected_type;
    context_ = Context::object;
  }

  void enter_object_key(std::string_view key) {
    if (key == "is") {
      context_ = Context::parents;
    } else if (key == "patch") {
      context_ = Context::target;
    } else if (key == "fields") {
      context_ = Context::fields;
    } else if (key == "abstract") {
      expect_value(bool_type, false);
    } else if (const MemberId member = scope_.find_member(key)) {
      member_ = member;
      expect_value(scope_.get_graph().field(member).type, true);
    }
  }

  // `key` is an operator, or a key of a map.
  void enter_value_key(std::string_view key) {
    const auto keyword =
        std::ranges::find(keywords::operators, key, &keywords::OperatorKeyword::yaml);
    if (allows_operators_ && keyword != keywords::operators.end()) {
      const bool takes_keys = keyword->op == Operator::remove || keyword->op == Operator::keep;
      is_inside_with_ = keyword->op == Operator::with;
      const MemberType key_set{.shape = Shape::set, .element = type_.key};
      expect_value(takes_keys && type_.shape == Shape::map ? key_set : type_, false);
    } else if (type_.shape == Shape::map) {
      expect_value({.optional = type_.element.optional, .element = type_.element}, is_inside_with_);
    }
  }

  [[nodiscard]] bool can_be_parent(ObjectId object) const {
    const Graph& graph = scope_.get_graph();
    if (graph.is_a(object, builtin::patch)) return false;
    if (scope_.get_object() && graph.is_a(object, scope_.get_object())) return false;
    return !expected_object_type_ || graph.is_a(object, expected_object_type_);
  }

  [[nodiscard]] bool is_formula(const Node& node) const {
    return node.kind == NodeKind::scalar && type_.shape != Shape::map &&
           type_.element.kind == ScalarType::Kind::formula;
  }

  // The first word of a formula can also be `null`, or become the key of an operator.
  [[nodiscard]] bool is_inside_formula(const Node& node, const CompletionBuilder& builder) const {
    return is_formula(node) && builder.get_name_begin() > tree_.get_source_offset(node, 0);
  }

  void add_value_keys(const Node& node, CompletionBuilder& builder) const {
    builder.begin_keys(get_sibling_keys(tree_, node));
    if (type_.shape == Shape::map) builder.add_assignable_objects(scope_, type_.key);
    if (!allows_operators_) return;
    for (const keywords::OperatorKeyword& keyword : keywords::operators) {
      if (keyword.yaml.empty() || !supports_operator(type_, keyword.op)) continue;
      builder.add_item(
          {std::string{keyword.yaml}, CompletionItemKind::keyword, std::string{keyword.doc}});
    }
  }

  void add_values(const Node& node, CompletionBuilder& builder) const {
    if (type_.shape != Shape::map) {
      builder.add_assignable_objects(scope_, type_.element);
      if (type_.element.kind == ScalarType::Kind::boolean) {
        builder.add_item({"true", CompletionItemKind::value});
        builder.add_item({"false", CompletionItemKind::value});
      }
    }
    const std::size_t name_begin = builder.get_name_begin();
    if (is_formula(node)) complete_formula(scope_, tree_, node, member_, builder);
    if (type_.optional && !is_in_sequence(node) && builder.get_name_begin() == name_begin) {
      builder.add_item({"null", CompletionItemKind::value});
    }
  }

  Scope& scope_;
  const syntax::Tree& tree_;
  Context context_ = Context::file;
  ObjectId expected_object_type_;  // the element type of the set that declares the innermost object
  MemberId member_;
  MemberType type_;
  bool allows_operators_ = false;
  bool is_inside_with_ = false;
};

}  // namespace

void complete_yaml(Scope& scope, const syntax::Tree& tree, CompletionBuilder& builder) {
  const Node* node = find_typed_node(tree, builder);
  if (node == nullptr) return;
  YamlCompleter completer{scope, tree};
  for (const Node* key : source::get_key_path(*node)) completer.enter_key(*key);
  completer.add_items(*node, builder);
}

void complete_manifest(std::span<const Mod* const> mods, const syntax::Tree& tree,
                       CompletionBuilder& builder) {
  const Node* node = find_typed_node(tree, builder);
  if (node == nullptr) return;
  if (can_be_key(tree, *node)) builder.begin_keys(get_sibling_keys(tree, *node));
  const std::vector<const Node*> keys = source::get_key_path(*node);
  if (keys.empty()) return builder.add_keywords(keywords::manifest_keys);
  const std::string_view key = tree.get_value(*keys.back());
  if (key != "requires" && key != "after" && key != "incompatible") return;
  for (const Mod* mod : mods) {
    builder.add_item({mod->name, CompletionItemKind::mod, mod->description, mod->version});
  }
}

}  // namespace reliquary::tools::lsp::completion
