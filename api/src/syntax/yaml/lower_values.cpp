#include <algorithm>
#include <format>
#include <reliquary/keywords.hpp>

#include "support/characters.hpp"
#include "support/limits.hpp"
#include "syntax/yaml/declaration_builder.hpp"

namespace reliquary::yaml {
namespace {

using ValueKind = declarations::Node::Kind;

declarations::Node make_invalid_value(const Node& node) {
  return {node.range, {}, ValueKind::invalid};
}

bool is_operator(std::string_view key) {
  return std::ranges::any_of(keywords::operators,
                             [&](const auto& word) { return word.yaml == key; });
}

IndexRange allocate_nodes(std::vector<declarations::Node>& nodes, std::size_t count) {
  const IndexRange slots{static_cast<std::uint32_t>(nodes.size()),
                         static_cast<std::uint32_t>(count)};
  nodes.resize(nodes.size() + count);
  return slots;
}

}  // namespace

std::uint32_t DeclarationBuilder::add_value(const Node& node, Index owner) {
  const declarations::Node lowered = lower_value(node, owner);
  file_.nodes.push_back(lowered);
  return static_cast<Index>(file_.nodes.size() - 1);
}

declarations::Node DeclarationBuilder::lower_value(const Node& node, Index owner) {
  if (node.is_invalid) return make_invalid_value(node);
  if (is_omitted(node)) return {get_marked_range(node), {}, ValueKind::blank};
  if (is_scalar(node) || is_null(node)) {
    const Token token = make_token(node);
    return {token.range, token.text, is_scalar(node) ? ValueKind::scalar : ValueKind::null};
  }
  if (node.is_anchored) {
    if (const auto found = shared_values_.find(&node); found != shared_values_.end())
      return found->second;
  }
  const std::size_t objects = file_.objects.size();
  const declarations::Node lowered =
      is_sequence(node) ? lower_sequence(node, owner) : lower_mapping(node, owner);
  // Each alias declares an inline object again.
  if (node.is_anchored && file_.objects.size() == objects) shared_values_.emplace(&node, lowered);
  return lowered;
}

declarations::Node DeclarationBuilder::lower_sequence(const Node& node, Index owner) {
  const std::vector<const Node*> elements = get_elements(node);
  if (elements.size() > support::limits::elements) {
    reporter_.error({node.range.begin, node.range.begin + 1}, support::limits::too_many_elements());
    return make_invalid_value(node);
  }
  const IndexRange slots = allocate_nodes(file_.nodes, elements.size());
  for (Index i = 0; i < slots.count; ++i) {
    const declarations::Node lowered = lower_element(*elements[i], owner);
    file_.nodes[slots.first + i] = lowered;
  }
  return {node.range, slots, ValueKind::list};
}

declarations::Node DeclarationBuilder::lower_mapping(const Node& node, Index owner) {
  const std::vector<Pair> pairs = get_pairs(node);
  if (pairs.size() > support::limits::elements) {
    reporter_.error({node.range.begin, node.range.begin + 1}, support::limits::too_many_elements());
    return make_invalid_value(node);
  }
  const auto declares_object = [&](const Pair& pair) {
    return is_object_body(pair.value) && !is_operator(get_value(pair.key));
  };
  if (!pairs.empty() && std::ranges::all_of(pairs, declares_object)) {
    return pairs.size() == 1 ? make_object_value(lower_object(pairs[0], owner))
                             : lower_objects_without_dashes(node, pairs, owner);
  }
  if (std::ranges::any_of(pairs, [](const Pair& pair) { return pair.key.is_invalid; })) {
    skip_range(node.range);
    return make_invalid_value(node);
  }
  const IndexRange slots = allocate_nodes(file_.nodes, pairs.size() * 2);
  for (Index i = 0; i < slots.count; ++i) {
    const declarations::Node lowered =
        lower_value(i % 2 == 0 ? pairs[i / 2].key : pairs[i / 2].value, owner);
    file_.nodes[slots.first + i] = lowered;
  }
  return {node.range, slots, ValueKind::map};
}

// In a list, a mapping can only be an object.
declarations::Node DeclarationBuilder::lower_element(const Node& node, Index owner) {
  if (!is_mapping(node) || node.subtree_size == 1) return lower_value(node, owner);
  const std::vector<Pair> pairs = get_pairs(node);
  if (pairs.empty()) return lower_value(node, owner);
  const Pair& first = pairs[0];
  const Pairs rest = Pairs{pairs}.subspan(1);
  if (is_omitted(first.value) && !rest.empty()) {
    if (!is_object_body(node)) return lower_value(node, owner);
    return make_object_value(lower_unindented_object(first.key, rest, owner));
  }
  if (is_omitted(first.value)) {
    report_error(
        first.key,
        {"bad-object", std::format("nothing follows the colon after {}", describe_node(first.key)),
         "delete the colon; or, to declare an object here, indent its `is` below the name"});
    skip_range(first.key.range);
    return make_invalid_value(node);
  }
  if (!is_mapping(first.value) && is_object_body(node)) {
    report_error(first.key, {"bad-object", "an object in a list needs a name",
                             "write `- Name:` first, with its members indented below it"});
    return make_invalid_value(node);
  }
  // For `- Health: 30` the resolver has the better message, since it knows the member's type.
  if (is_scalar(first.value) || is_sequence(first.value)) return lower_value(node, owner);

  const Index lowered = lower_object(first, owner);
  if (!rest.empty()) {
    const std::string key = support::truncate_text(get_value(rest[0].key));
    report_error(rest[0].key,
                 {"indentation",
                  std::format("`{}` is beside `{}` in one element of the list", key,
                              support::truncate_text(get_value(first.key))),
                  is_object_body(rest[0].value) ? "give it a `-` of its own"
                                                : "indent it further if it is a member of that "
                                                  "object, and less if it follows the list"});
    skip_range({rest[0].key.range.begin, std::max(rest[0].key.range.end, node.range.end)});
    file_.objects[owner].has_skipped_members = true;
    if (lowered != declarations::none) file_.objects[lowered].has_skipped_members = true;
  }
  return make_object_value(lowered);
}

declarations::Node DeclarationBuilder::lower_objects_without_dashes(const Node& node, Pairs pairs,
                                                                    Index owner) {
  report_error(pairs[0].key, {"bad-object", "several objects need to be in a list",
                              "put a `-` before each name, or `[` and `]` around them all"});
  for (const Pair& pair : pairs) lower_object(pair, owner);
  return make_invalid_value(node);
}

declarations::Node DeclarationBuilder::make_object_value(Index object) const {
  if (object == declarations::none) return {};
  return {file_.objects[object].name.range, {object, 1}, ValueKind::object};
}

}  // namespace reliquary::yaml
