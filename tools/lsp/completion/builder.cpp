#include "lsp/completion/builder.hpp"

#include <algorithm>
#include <reliquary/assert.hpp>

#include "lsp/source/text.hpp"
#include "lsp/workspace/symbols.hpp"

namespace reliquary::tools::lsp::completion {

CompletionBuilder::CompletionBuilder(std::string_view text, std::size_t offset)
    : text_{text}, offset_{offset} {
  RELIQUARY_ASSERT(offset <= text.size());
  list_.begin = source::find_name_begin(text, offset);
}

void CompletionBuilder::set_name_length(std::size_t length) {
  list_.begin = offset_ - std::min(length, offset_ - list_.begin);
}

void CompletionBuilder::begin_keys(std::vector<std::string_view> existing_keys) {
  existing_keys_ = std::move(existing_keys);
  const std::string_view next = text_.substr(source::find_name_end(text_, offset_), 1);
  if (next != ":" && next != "\"" && next != "'") suffix_ = ": ";
}

void CompletionBuilder::add_item(CompletionItem item) {
  if (std::ranges::contains(existing_keys_, item.label)) return;
  if (item.suffix.empty()) {
    item.suffix = suffix_;
  } else if (text_.substr(offset_).starts_with(item.suffix)) {
    item.suffix.clear();
  }
  list_.items.push_back(std::move(item));
}

void CompletionBuilder::add_keywords(std::span<const keywords::Keyword> keywords) {
  for (const keywords::Keyword& keyword : keywords) {
    add_item({std::string{keyword.text}, CompletionItemKind::keyword, std::string{keyword.doc}});
  }
}

void CompletionBuilder::add_members(const Scope& scope) {
  const Graph& graph = scope.get_graph();
  for (const auto& [name, member] : scope.get_members()) {
    const Field& field = graph.field(member);
    add_item({name, CompletionItemKind::member, std::string{field.doc}, graph.to_text(field.type)});
  }
}

void CompletionBuilder::add_objects(const Scope& scope, const std::function<bool(ObjectId)>& filter,
                                    ObjectId expected_type) {
  const std::string_view prefix = text_.substr(list_.begin, offset_ - list_.begin);
  std::vector<VisibleName> names =
      scope.get_visible_names(expected_type, prefix.substr(0, prefix.rfind('.') + 1));
  if (filter) std::erase_if(names, [&](const VisibleName& entry) { return !filter(entry.object); });
  if (names.size() > max_completion_items) {
    std::erase_if(names, [&](const VisibleName& entry) {
      return !source::is_fuzzy_match(entry.name, prefix);
    });
    std::ranges::stable_sort(names, {}, [&](const VisibleName& entry) {
      const std::string_view name = entry.name;
      return std::pair{!source::is_fuzzy_match(name.substr(0, prefix.size()), prefix), name.size()};
    });
    names.resize(std::min(names.size(), max_completion_items));
    list_.is_incomplete = true;
  }
  const Graph& graph = scope.get_graph();
  for (auto& [name, object] : names) {
    add_item({std::move(name), CompletionItemKind::object, std::string{graph.doc(object)},
              workspace::format_bases(graph, object)});
  }
}

void CompletionBuilder::add_assignable_objects(const Scope& scope, const ScalarType& type) {
  if (type.kind != ScalarType::Kind::object) return;
  add_objects(
      scope, [&](ObjectId object) { return scope.get_graph().is_assignable(object, type); },
      type.object);
}

}  // namespace reliquary::tools::lsp::completion
