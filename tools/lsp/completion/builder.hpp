#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <reliquary/graph.hpp>
#include <reliquary/keywords.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lsp/completion/scope.hpp"

namespace reliquary::tools::lsp::completion {

// The protocol's Field, Class, Module, Value and Keyword, which every client supports.
enum class CompletionItemKind : std::uint8_t {
  member = 5,
  object = 7,
  mod = 9,
  value = 12,
  keyword = 14
};

struct CompletionItem {
  std::string label;
  CompletionItemKind kind = CompletionItemKind::keyword;
  std::string documentation{};
  std::string detail{};
  std::string suffix{};  // inserted after the label
};

struct CompletionList {
  std::size_t begin = 0;  // an item replaces the text from this offset to the cursor
  std::vector<CompletionItem> items{};
  bool is_incomplete = false;  // the client must request a new list after further typing
};

inline constexpr std::size_t max_completion_items = 200;

// Collects the items that can replace the name at `offset` in `text`.
class CompletionBuilder {
 public:
  CompletionBuilder(std::string_view text, std::size_t offset);

  [[nodiscard]] std::size_t get_offset() const { return offset_; }
  [[nodiscard]] std::size_t get_name_begin() const { return list_.begin; }
  // Makes items replace at most `length` bytes before the cursor, as after a formula's subject.
  void set_name_length(std::size_t length);

  // Makes later items YAML keys: each inserts its colon, and `existing_keys` are omitted.
  void begin_keys(std::vector<std::string_view> existing_keys);

  void add_item(CompletionItem item);
  void add_keywords(std::span<const keywords::Keyword> keywords);
  // Adds the members of the innermost object.
  void add_members(const Scope& scope);
  // Adds the visible objects that pass `filter`, or all if it is empty.
  void add_objects(const Scope& scope, const std::function<bool(ObjectId)>& filter = {},
                   ObjectId expected_type = {});
  void add_assignable_objects(const Scope& scope, const ScalarType& type);

  [[nodiscard]] CompletionList build() && { return std::move(list_); }

 private:
  std::string_view text_;
  std::size_t offset_;
  std::string suffix_;
  std::vector<std::string_view> existing_keys_;
  CompletionList list_;
};

}  // namespace reliquary::tools::lsp::completion
