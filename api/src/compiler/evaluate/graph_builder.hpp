#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "graph/data.hpp"
#include "graph/key_spans.hpp"

namespace reliquary::evaluate {

using namespace graph;

class GraphBuilder;

// Adds details to the last reported error. Does nothing if that error was dropped as a duplicate.
class DiagnosticBuilder {
 public:
  DiagnosticBuilder(const GraphBuilder& builder, Diagnostic* diagnostic)
      : builder_{&builder}, diagnostic_{diagnostic} {}

  DiagnosticBuilder label(std::string text) const;
  DiagnosticBuilder note(std::string message, Span span = {}) const;
  DiagnosticBuilder fix(Span span, std::string replacement, bool is_unambiguous) const;
  // Adds a "did you mean" label and its fix, unless `name` is empty.
  DiagnosticBuilder suggest(Span span, std::string_view name, bool is_unambiguous) const;

 private:
  const GraphBuilder* builder_;
  Diagnostic* diagnostic_;
};

// A graph under construction, with its errors and its work budget.
class GraphBuilder {
 public:
  explicit GraphBuilder(std::shared_ptr<const GraphCatalog> catalog);
  // Initially shares all object states with `base`.
  explicit GraphBuilder(const GraphData& base);

  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] const GraphData& data() const { return *data_; }
  [[nodiscard]] const GraphCatalog& catalog() const { return *data_->catalog; }
  [[nodiscard]] GraphArena& arena() { return *arena_; }
  [[nodiscard]] const ObjectState& operator[](ObjectId id) const { return (*data_)[id]; }
  // Returns the local name in backticks, for messages.
  [[nodiscard]] std::string name(ObjectId id) const;
  // Returns the full name without the namespace of its file.
  [[nodiscard]] std::string_view get_local_name(ObjectId id) const {
    const ObjectInfo& info = catalog()[id];
    return info.name.substr(catalog()[info.file].scopes[0].text.size() + 1);
  }

  [[nodiscard]] std::string format_type(const MemberType& type) const;

  void add_states(std::size_t count);
  // The result stays valid. References that `operator[]` returned earlier may refer to the old
  // state.
  ObjectState& edit(ObjectId id);

  // Charges `elements` to the limit on all values. Returns false, after one error at `object`, once
  // it is exceeded.
  bool try_consume_budget(std::size_t elements, ObjectId object);

  // Charges for reading `text`, which a YAML alias can repeat at any length.
  bool try_consume_text_budget(std::string_view text, ObjectId object) {
    constexpr std::size_t free_bytes = 64;
    return text.size() < free_bytes || try_consume_budget(text.size() / sizeof(Value), object);
  }

  // Returns the span of the element or key `key` in the operand, or `nullopt` if it is absent.
  std::optional<Span> find_key_span(const Operation& operation, Value key) {
    return key_spans_.find(catalog(), operation, key);
  }

  // Reports an error. A second one with the same span and code is dropped.
  DiagnosticBuilder error(std::string_view code, Span span, std::string message);
  [[nodiscard]] bool has_errors() const { return !diagnostics_.empty(); }
  std::vector<Diagnostic> take_diagnostics() { return std::move(diagnostics_); }

  // The patches that derive this graph from its base. Errors are preferably located in them.
  std::set<ObjectId> applied_patches;

 private:
  std::shared_ptr<GraphArena> arena_;
  std::shared_ptr<GraphData> data_;
  Graph graph_;
  const GraphData* base_ = nullptr;
  std::size_t elements_ = 0;
  KeySpans key_spans_;
  std::vector<Diagnostic> diagnostics_;
  std::set<std::pair<Span, std::string_view>> reported_;
};

}  // namespace reliquary::evaluate
