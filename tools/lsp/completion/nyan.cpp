#include <array>
#include <set>

#include "lsp/completion/languages.hpp"
#include "lsp/source/nodes.hpp"
#include "lsp/workspace/symbols.hpp"

namespace reliquary::tools::lsp::completion {
namespace {

using syntax::Node;
using syntax::NodeKind;
using syntax::Role;

constexpr auto top_level_keywords = std::to_array<keywords::Keyword>(
    {{"import", "Makes the objects of another file usable under their full names."}});
constexpr auto body_keywords =
    std::to_array<keywords::Keyword>({{"pass", "The body of an object that has no members."}});

// Enters each object whose body contains `node`.
void enter_enclosing_objects(Scope& scope, const syntax::Tree& tree, const Node& node) {
  for (const Node* key : source::get_key_path(node)) {
    const Node& object = *key->get_parent();
    if (object.kind != NodeKind::object || &object == node.get_parent()) break;
    std::vector<std::string_view> base_names;
    for (const Node& child : object.get_children()) {
      if (child.role == Role::key || child.role == Role::element) continue;
      base_names.push_back(tree.get_value(child));
    }
    scope.enter_object(tree.get_value(*key), base_names);
  }
}

// Returns the member that `statement` sets, or an invalid id.
MemberId find_statement_member(const Scope& scope, const syntax::Tree& tree,
                               const Node& statement) {
  return scope.find_member(tree.get_value(*statement.find_child(Role::key)));
}

// Returns the declared type of the member that `statement` sets, or null.
const MemberType* find_member_type(const Scope& scope, const syntax::Tree& tree,
                                   const Node& statement) {
  const MemberId member = find_statement_member(scope, tree, statement);
  return member ? &scope.get_graph().field(member).type : nullptr;
}

void add_import_paths(const Scope& scope, CompletionBuilder& builder) {
  const Graph& graph = scope.get_graph();
  for (const auto& [path, object] : workspace::collect_import_paths(graph)) {
    if (scope.resolve_name(graph.name(object)) != object) continue;
    builder.add_item({std::string{path}, CompletionItemKind::mod});
  }
}

void add_nyan_operators(const MemberType& type, CompletionBuilder& builder) {
  std::set<std::string_view> seen;
  for (const keywords::OperatorKeyword& keyword : keywords::operators) {
    if (!supports_operator(type, keyword.op) || !seen.insert(keyword.nyan).second) continue;
    builder.add_item(
        {std::string{keyword.nyan}, CompletionItemKind::keyword, std::string{keyword.doc}});
  }
}

// `value` is a member's value, or an element of it. `is_dict_value` tells it from a dict's key.
void add_nyan_values(const Scope& scope, const syntax::Tree& tree, const Node& value,
                     bool is_dict_value, CompletionBuilder& builder) {
  const Node& parent = *value.get_parent();
  const bool is_element = parent.kind != NodeKind::member;
  const MemberType* type =
      find_member_type(scope, tree, is_element ? *parent.get_parent() : parent);
  if (type == nullptr) return;
  if (type->optional && !is_element) builder.add_item({"None", CompletionItemKind::value});
  if (type->shape != MemberType::Shape::scalar && !is_element) return;
  const bool is_key = type->shape == MemberType::Shape::map && !is_dict_value;
  const ScalarType& expected_type = is_key ? type->key : type->element;
  builder.add_assignable_objects(scope, expected_type);
  if (expected_type.kind == ScalarType::Kind::boolean) {
    builder.add_item({"True", CompletionItemKind::value});
    builder.add_item({"False", CompletionItemKind::value});
  }
}

// Completes `text`, a quoted value or an element of one, if it is a formula.
void complete_quoted_text(const Scope& scope, const syntax::Tree& tree, const Node& text,
                          CompletionBuilder& builder) {
  if (text.role == Role::key || builder.get_offset() <= text.range.begin) return;
  const Node* statement = text.get_parent();
  if (statement->kind != NodeKind::member) statement = statement->get_parent();
  if (statement == nullptr || statement->kind != NodeKind::member) return;
  const MemberId member = find_statement_member(scope, tree, *statement);
  if (member && scope.get_graph().field(member).type.element.kind == ScalarType::Kind::formula) {
    complete_formula(scope, tree, text, member, builder);
  }
}

// The parser stopped before the cursor, because an operator or a comma is missing.
void complete_after_error(Scope& scope, const syntax::Tree& tree, CompletionBuilder& builder) {
  const auto begin = static_cast<std::uint32_t>(builder.get_name_begin());
  const Node* previous = tree.find_node_before(begin);
  if (previous == nullptr || previous->kind != NodeKind::scalar || previous->range.end > begin) {
    return;
  }
  const std::string_view gap = tree.get_text({previous->range.end, begin});
  const Node& parent = *previous->get_parent();
  enter_enclosing_objects(scope, tree, *previous);
  if (parent.kind == NodeKind::member) {
    if (previous->role != Role::key || gap.find_first_not_of(" \t@") != gap.npos) return;
    if (const auto* type = find_member_type(scope, tree, parent))
      add_nyan_operators(*type, builder);
  } else if (parent.style == syntax::Style::flow && gap.find_first_not_of(" \t\r\n") == gap.npos) {
    add_nyan_values(scope, tree, *previous, false, builder);
  }
}

}  // namespace

void complete_nyan(Scope& scope, const syntax::Tree& tree, CompletionBuilder& builder) {
  const Node* node = source::find_word_node(tree, builder.get_offset());
  if (node == nullptr) return complete_after_error(scope, tree, builder);
  enter_enclosing_objects(scope, tree, *node);
  if (node->style != syntax::Style::plain) return complete_quoted_text(scope, tree, *node, builder);
  const Node& parent = *node->get_parent();
  if (parent.kind == NodeKind::import) {
    if (node->role == Role::key) add_import_paths(scope, builder);
  } else if (node->kind == NodeKind::type) {
    builder.add_keywords(keywords::nyan_types);
    builder.add_objects(scope);
  } else if (node->role == Role::key && parent.kind != NodeKind::mapping) {
    builder.add_members(scope);
    builder.add_keywords(parent.get_parent() == nullptr ? top_level_keywords : body_keywords);
  } else if (parent.kind == NodeKind::object) {
    builder.add_objects(scope);
  } else {
    add_nyan_values(scope, tree, *node, node->role == Role::value, builder);
  }
}

}  // namespace reliquary::tools::lsp::completion
