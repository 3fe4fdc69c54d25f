#include "lsp/features/aliases.hpp"

#include <algorithm>
#include <format>

#include "common/json.hpp"
#include "lsp/source/nodes.hpp"

namespace reliquary::tools::lsp::features {
namespace {

using syntax::Node;
using syntax::NodeKind;
using syntax::Style;
using Edits = std::vector<source::TextEdit>;

class AliasWriter {
 public:
  AliasWriter(const syntax::Tree& tree, const std::string& path, std::string_view alias)
      : tree_{tree}, path_{path}, alias_{alias} {}

  // Turns the type in `damage: int`, or a YAML alias, into a mapping with `aliases`.
  [[nodiscard]] Edits expand_declaration(const Node& value) const {
    const bool is_mapping = tree_.resolve_alias(value).kind == NodeKind::mapping;
    return wrap_node(value,
                     is_mapping ? "{<<: " : "{type: ", std::format(", aliases: [{}]}}", alias_));
  }

  [[nodiscard]] Edits add_aliases_key(const Node& mapping) const {
    const Node* first_key = mapping.find_child(syntax::Role::key);
    return insert_entry(mapping, first_key != nullptr ? &first_key->get_mapped_value() : nullptr,
                        std::format("aliases: [{}]", alias_));
  }

  [[nodiscard]] Edits extend_aliases(const Node& aliases, std::string_view new_name) const {
    if (aliases.kind == NodeKind::null) {
      return {{{path_, find_node_begin(aliases), aliases.range.end}, std::format("[{}]", alias_)}};
    }
    if (tree_.get_value(aliases) == new_name) return replace_scalar(aliases);
    if (aliases.kind != NodeKind::sequence) {
      return wrap_node(aliases, "[", std::format(", {}]", alias_));
    }
    const Node* last_element = nullptr;
    for (const Node& element : aliases.get_children()) {
      if (tree_.get_value(element) == new_name) return replace_scalar(element);
      last_element = &element;
    }
    return insert_entry(aliases, last_element,
                        std::format("{}{}", aliases.style == Style::block ? "- " : "", alias_));
  }

 private:
  [[nodiscard]] source::TextEdit make_insertion(std::size_t offset, std::string text) const {
    return {{path_, offset, offset}, std::move(text)};
  }

  // Returns the offset of the node's anchor or tag, or else of the node.
  [[nodiscard]] std::size_t find_node_begin(const Node& node) const {
    const auto index = static_cast<std::uint32_t>(&node - tree_.nodes.data());
    const auto entry = std::ranges::find(tree_.properties, index, &syntax::Properties::node_index);
    std::uint32_t begin = node.range.begin;
    if (entry == tree_.properties.end()) return begin;
    for (const SourceRange range : {entry->anchor, entry->tag}) {
      if (range.begin != range.end) begin = std::min(begin, range.begin);
    }
    return begin;
  }

  [[nodiscard]] Edits replace_scalar(const Node& node) const {
    return {{{path_, tree_.get_source_offset(node, 0),
              tree_.get_source_offset(node, node.value_length)},
             std::string{alias_}}};
  }

  [[nodiscard]] Edits wrap_node(const Node& node, std::string prefix, std::string suffix) const {
    const std::size_t begin = find_node_begin(node);
    if (node.style == Style::literal || node.style == Style::folded) {  // invalid inside brackets
      return {{{path_, begin, node.range.end},
               prefix + to_json_string(tree_.get_value(node)) + suffix}};
    }
    return {make_insertion(begin, std::move(prefix)),
            make_insertion(node.range.end, std::move(suffix))};
  }

  // Inserts `entry` into `collection` after the node `previous`, which is null if it is empty.
  [[nodiscard]] Edits insert_entry(const Node& collection, const Node* previous,
                                   const std::string& entry) const {
    if (previous == nullptr) return {make_insertion(collection.range.end - 1, entry)};
    if (collection.style != Style::block) {
      return {make_insertion(previous->range.end, ", " + entry)};
    }
    const std::string_view text = tree_.text;
    const std::size_t begin = collection.range.begin;
    const std::string indent(begin - source::find_line_begin(text, begin), ' ');
    const std::string_view line_break = text.substr(source::find_line_end(text, 0), 2);
    return {make_insertion(
        source::find_line_end(text, previous->range.end),
        std::format("{}{}{}", line_break == "\r\n" ? line_break : line_break.substr(0, 1), indent,
                    entry))};
  }

  const syntax::Tree& tree_;
  const std::string& path_;
  std::string_view alias_;
};

}  // namespace

Edits make_alias_edits(const syntax::Tree& tree, const source::FileRange& declaration,
                       std::string_view old_name, std::string_view new_name) {
  const Node* key = source::find_word_node(tree, declaration.begin);
  if (key == nullptr || key->role != syntax::Role::key) return {};
  const Node& value = key->get_mapped_value();
  const AliasWriter writer{tree, declaration.path, old_name};
  if (value.kind != NodeKind::mapping) return writer.expand_declaration(value);
  const Node* aliases = tree.find_value(value, "aliases");
  return aliases != nullptr ? writer.extend_aliases(*aliases, new_name)
                            : writer.add_aliases_key(value);
}

}  // namespace reliquary::tools::lsp::features
