#include "compiler/evaluate/graph_builder.hpp"

#include <format>

#include "graph/limits.hpp"
#include "graph/text.hpp"

namespace reliquary::evaluate {

DiagnosticBuilder DiagnosticBuilder::label(std::string text) const {
  if (diagnostic_) diagnostic_->label = std::move(text);
  return *this;
}

DiagnosticBuilder DiagnosticBuilder::note(std::string message, Span span) const {
  if (!diagnostic_) return *this;
  Note& note = diagnostic_->notes.emplace_back(Note{std::move(message)});
  // The file of the built-in objects does not exist on disk.
  if (span.file && span.file.index != 0) note.location = builder_->graph().locate(span);
  return *this;
}

DiagnosticBuilder DiagnosticBuilder::fix(Span span, std::string replacement,
                                         bool is_unambiguous) const {
  if (!diagnostic_) return *this;
  std::string title = std::format("Write {}", quote_code(replacement));
  diagnostic_->fix = Fix{
      std::move(title), {{builder_->graph().locate(span), std::move(replacement)}}, is_unambiguous};
  return *this;
}

DiagnosticBuilder DiagnosticBuilder::suggest(Span span, std::string_view name,
                                             bool is_unambiguous) const {
  return name.empty() || name.size() > limits::max_short_text
             ? *this
             : label(format_suggestion(name)).fix(span, std::string{name}, is_unambiguous);
}

GraphBuilder::GraphBuilder(std::shared_ptr<const GraphCatalog> catalog)
    : arena_{std::make_shared<GraphArena>()}, data_{std::make_shared<GraphData>()}, graph_{data_} {
  data_->catalog = std::move(catalog);
  data_->arena = arena_;
}

GraphBuilder::GraphBuilder(const GraphData& base)
    : arena_{std::make_shared<GraphArena>(base.arena)},
      data_{std::make_shared<GraphData>()},
      graph_{data_},
      base_{&base} {
  data_->catalog = base.catalog;
  data_->arena = arena_;
  data_->pages = base.pages;
}

std::string GraphBuilder::format_type(const MemberType& type) const {
  return graph::format_type(
      type, [&](ObjectId id) { return get_local_name(id).substr(0, limits::max_short_text); });
}

std::string GraphBuilder::name(ObjectId id) const { return quote_code(get_local_name(id)); }

void GraphBuilder::add_states(std::size_t count) {
  while (data_->pages.size() * GraphData::page_size < count) {
    data_->pages.push_back(arena_->make_array<ObjectState>(GraphData::page_size).data());
  }
}

ObjectState& GraphBuilder::edit(ObjectId id) {
  const std::size_t index = id.index / GraphData::page_size;
  const ObjectState*& page = data_->pages[index];
  if (base_ && page == base_->pages[index]) {
    page =
        arena_->make_array<ObjectState>(GraphData::page_size, {page, GraphData::page_size}).data();
  }
  RELIQUARY_ASSERT(!base_ || page != base_->pages[index]);
  return const_cast<ObjectState&>(
      page[id.index % GraphData::page_size]);  // this builder owns the page
}

bool GraphBuilder::try_consume_budget(std::size_t elements, ObjectId object) {
  if (elements_ > limits::max_total_elements) return false;
  elements_ += elements;
  if (elements_ <= limits::max_total_elements) return true;
  error("limit", graph_.span(object),
        std::format("with {}, all values together exceed the limit of 64 million elements",
                    name(object)))
      .label(
          "long texts count too, and an object that changes an inherited list or map has a whole "
          "copy of it");
  return false;
}

DiagnosticBuilder GraphBuilder::error(std::string_view code, Span span, std::string message) {
  if (diagnostics_.size() > limits::max_errors || !reported_.emplace(span, code).second) {
    return {*this, nullptr};
  }
  const bool last = diagnostics_.size() == limits::max_errors;
  diagnostics_.push_back({
      .code = std::string{last ? "limit" : code},
      .message = last ? std::format("the limit of {} errors is reached; the rest are omitted",
                                    format_thousands(limits::max_errors))
                      : std::move(message),
      .location = graph_.locate(span),
  });
  return {*this, last ? nullptr : &diagnostics_.back()};
}

}  // namespace reliquary::evaluate
