#include "graph/key_spans.hpp"

namespace reliquary::graph {

KeySpans::Index KeySpans::build_index(const GraphCatalog& catalog, const Operation& operation) {
  Index index{KeyIndex{operation.operand}};
  if (operation.node == declarations::none) return index;
  const ParsedFile& file = catalog.parsed(operation.declaring_object);
  const Node& operand = file.nodes[operation.node];
  if (operand.kind != Node::Kind::map && operand.kind != Node::Kind::list) return index;
  const std::uint32_t stride = operand.kind == Node::Kind::map ? 2 : 1;
  const bool intact = !operation.modification &&
                      operand.content.count == count_elements(operation.operand) * stride;
  const auto add_name = [&](std::string_view name, SourceRange range) {
    const auto [entry, is_new] = index.by_name.emplace(name, range);
    // `Held` and `Box.Held` cannot be told apart by their last parts.
    if (!is_new && entry->second.end - entry->second.begin != range.end - range.begin) {
      entry->second = operand.range;
    }
  };
  for (std::uint32_t offset = 0; offset < operand.content.count; offset += stride) {
    const Node& node = file.nodes[operand.content.first + offset];
    if (intact) {
      index.by_index.push_back(node.range);
    } else if (node.kind == Node::Kind::object) {
      add_name(file.text(file.objects[node.content.first].name), node.range);
    } else if (node.kind <= Node::Kind::name) {
      const std::string_view text = file.text(node.content);
      add_name(get_key(operation.operand, 0).as_object() ? get_last_part(text) : text, node.range);
    }
  }
  return index;
}

std::optional<Span> KeySpans::find(const GraphCatalog& catalog, const Operation& operation,
                                   Value key) {
  const Value operand = operation.operand;
  if (count_elements(operand) == 0) return {};
  const void* storage = operand.as_set().empty() ? static_cast<const void*>(operand.as_map().data())
                                                 : operand.as_set().data();
  auto known = indexes_.find(storage);
  if (known == indexes_.end())
    known = indexes_.emplace(storage, build_index(catalog, operation)).first;
  const Index& index = known->second;
  const std::uint32_t position = index.keys.find(key);
  if (position == KeyIndex::none) return {};
  if (!index.by_index.empty())
    return catalog.span(operation.declaring_object, index.by_index[position]);
  const auto named = index.by_name.find(
      key.as_object() ? get_last_part(catalog[key.as_object()].name) : key.as_text());
  if (named == index.by_name.end()) return catalog.operand_span(operation);
  return catalog.span(operation.declaring_object, named->second);
}

}  // namespace reliquary::graph
