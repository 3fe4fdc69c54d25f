#include "syntax/yaml/tree_reader.hpp"

#include <format>
#include <optional>
#include <utility>

#include "syntax/key_set.hpp"

namespace reliquary::yaml {
namespace {

// As a key and a value, it tells the caller that pairs were skipped.
constexpr Node skipped_node{.is_invalid = true};

}  // namespace

SourceRange get_marked_range(const Node& node) {
  if (node.kind != NodeKind::empty || node.range.begin == 0) return node.range;
  if (node.role == Role::value) return (&node - 1)->range;
  return {node.range.begin - 1, node.range.end};
}

std::vector<const Node*> TreeReader::get_roots() const {
  std::vector<const Node*> roots;
  for (const Node& root : tree_.get_roots()) {
    if (!is_null(root)) roots.push_back(&root);
  }
  return roots;
}

std::vector<const Node*> TreeReader::get_elements(const Node& sequence) const {
  std::vector<const Node*> elements;
  elements.reserve(std::min<std::size_t>(sequence.subtree_size - 1, 16));
  for (const Node& child : sequence.get_children()) elements.push_back(&tree_.resolve_alias(child));
  return elements;
}

std::vector<Pair> TreeReader::get_pairs(const Node& mapping, bool allows_duplicates) {
  RELIQUARY_ASSERT(mapping.kind == NodeKind::mapping);
  std::vector<Pair> pairs;
  pairs.reserve(std::min<std::size_t>(mapping.subtree_size / 2, 16));
  syntax::KeySet keys{tree_};
  std::optional<std::size_t> merge_index;
  for (const Node& child : mapping.get_children()) {
    if (child.role != Role::key) continue;
    const Pair pair{tree_.resolve_alias(child), tree_.resolve_alias(child.get_mapped_value())};
    if (const Node* earlier = keys.insert(pair.key); earlier != nullptr && !allows_duplicates) {
      if (earlier == &mapping + 1 && !merge_index &&
          check_overindented_key(pairs, mapping, child)) {
        break;
      }
      reporter_.report_duplicate_key(child.range, earlier->range, get_value(*earlier));
      skip_range(pair.value.range);
      continue;
    }
    if (pair.key.style == Style::plain && get_value(pair.key) == "<<" && !merge_index) {
      merge_index = pairs.size();
    }
    pairs.push_back(pair);
  }
  if (!merge_index) return pairs;

  std::vector<Pair> merged;
  append_merged_pairs(pairs[*merge_index], merged);
  std::vector<Pair> result;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    if (index != *merge_index) {
      result.push_back(pairs[index]);
      continue;
    }
    for (const Pair& pair : merged) {
      if (keys.insert(pair.key) == nullptr) result.push_back(pair);
    }
  }
  return result;
}

// If an empty key precedes a repetition of the first key, the empty key is the name of the next
// mapping and is indented too far. Reports that, and replaces it and the rest with a skipped pair.
bool TreeReader::check_overindented_key(std::vector<Pair>& pairs, const Node& mapping,
                                        const Node& duplicate) {
  if (mapping.style != Style::block || pairs.size() < 2 || !is_omitted(pairs.back().value)) {
    return false;
  }
  const Node& name = pairs.back().key;
  report_error(name, {"indentation",
                      std::format("`{}` is indented as far as the lines that belong to it",
                                  support::truncate_text(get_value(name))),
                      std::format("indent it less, or `{}` is given twice",
                                  support::truncate_text(get_value(duplicate)))});
  skip_range({name.range.begin, mapping.range.end});
  pairs.pop_back();
  pairs.push_back({skipped_node, skipped_node});
  return true;
}

void TreeReader::append_merged_pairs(const Pair& merge, std::vector<Pair>& pairs) {
  for (const Node* source :
       is_sequence(merge.value) ? get_elements(merge.value) : std::vector{&merge.value}) {
    if (is_mapping(*source)) {
      for (const Pair& pair : get_pairs(*source)) pairs.push_back(pair);
      continue;
    }
    pairs.push_back({skipped_node, skipped_node});
    if (source->is_invalid) continue;
    report_error(merge.key, {"bad-alias",
                             std::format("`<<` copies the pairs of a mapping, but this is {}",
                                         describe_node(*source)),
                             "write `<<: *name`, where `&name` marks a mapping above"});
  }
}

bool TreeReader::has_key(const Node& node, std::string_view key) {
  if (!is_mapping(node)) return false;
  for (const Node& child : node.get_children()) {
    if (child.role != Role::key) continue;
    const std::string_view value = get_value(tree_.resolve_alias(child));
    if (value == key) return true;
    if (value != "<<") continue;
    return std::ranges::any_of(get_pairs(node),
                               [&](const Pair& pair) { return get_value(pair.key) == key; });
  }
  return false;
}

std::string TreeReader::describe_node(const Node& node) const {
  if (node.kind == NodeKind::sequence) return "a list";
  if (node.kind == NodeKind::mapping) return "a mapping of `name: value` pairs";
  const std::string_view value = get_value(node);
  return value.empty() ? "empty" : std::format("`{}`", support::truncate_text(value));
}

void TreeReader::report_error(const Node& node, support::DiagnosticMessage message) {
  if (!node.is_invalid) reporter_.error(get_marked_range(node), std::move(message));
}

}  // namespace reliquary::yaml
