#include "lsp/workspace/symbols.hpp"

#include <format>
#include <reliquary/assert.hpp>

#include "common/text.hpp"

namespace reliquary::tools::lsp::workspace {
namespace {

using source::get_last_component;

// Returns the ancestor that `qualifier` denotes in the member reference `qualifier.member`.
ObjectId find_qualifying_ancestor(const Graph& graph, const Reference& reference,
                                  std::string_view qualifier) {
  const ObjectId owner = graph.field(reference.member).owner;
  const ObjectId target = reference.from ? graph.get_final_patch_target(reference.from) : owner;
  for (const ObjectId ancestor : graph.linearization(target ? target : owner)) {
    if (get_last_component(graph.name(ancestor)) == get_last_component(qualifier) &&
        graph.is_a(ancestor, owner)) {
      return ancestor;
    }
  }
  return {};
}

// The last component denotes the symbol, and each earlier one the object that encloses the next.
// Stops at a former name, whose enclosing objects may have been different.
void add_components(const Project& project, const Reference& reference,
                    std::vector<Occurrence>& occurrences) {
  const Graph& graph = project.analysis->get_graph();
  Symbol symbol = reference.member ? Symbol{{}, reference.member} : Symbol{reference.object};
  std::string_view name = Occurrence{&project, reference.span, symbol}.get_text();
  while (symbol != Symbol{}) {
    const std::string_view component = get_last_component(name);
    const auto end = static_cast<std::uint32_t>(reference.span.begin + name.size());
    const auto begin = static_cast<std::uint32_t>(end - component.size());
    occurrences.push_back({&project, {reference.span.file, begin, end}, symbol, reference.from});
    if (component.size() == name.size()) return;
    if (symbol.object && component != get_unqualified_name(graph, symbol)) return;
    name.remove_suffix(component.size() + 1);
    symbol = {symbol.member ? find_qualifying_ancestor(graph, reference, name)
                            : graph.get_enclosing_object(symbol.object)};
  }
}

std::optional<Occurrence> find_in_project(const Project& project, const source::Cursor& cursor) {
  const FileId file = project.analysis->find_file(cursor.path);
  if (!file) return {};
  for (const Occurrence& occurrence : collect_occurrences(project, file)) {
    if (occurrence.span.begin <= cursor.offset && cursor.offset <= occurrence.span.end) {
      return occurrence;
    }
  }
  return {};
}

}  // namespace

Occurrence get_declaration(const Project& project, Symbol symbol) {
  RELIQUARY_ASSERT(static_cast<bool>(symbol.object) != static_cast<bool>(symbol.member));
  const Graph& graph = project.analysis->get_graph();
  if (symbol.member) {
    const Field& field = graph.field(symbol.member);
    return {&project, field.span, symbol, field.owner, true};
  }
  return {&project, graph.span(symbol.object), symbol, graph.get_enclosing_object(symbol.object),
          true};
}

std::vector<Occurrence> find_declarations(Workspace& workspace, const Occurrence& occurrence) {
  const Occurrence declaration = get_declaration(*occurrence.project, occurrence.symbol);
  const source::Cursor cursor{std::string{declaration.get_file().path}, declaration.span.begin};
  std::vector<Occurrence> declarations;
  for (const Project* project : workspace.get_projects()) {
    // Built-in symbols have the same ids in every project.
    if (project == occurrence.project || is_builtin_file(declaration.get_file())) {
      declarations.push_back(get_declaration(*project, occurrence.symbol));
    } else if (const std::optional<Occurrence> counterpart = find_in_project(*project, cursor)) {
      declarations.push_back(*counterpart);
    }
  }
  return declarations;
}

std::vector<Occurrence> collect_occurrences(const Project& project, FileId file) {
  const Graph& graph = project.analysis->get_graph();
  std::vector<Occurrence> occurrences;
  const auto add_declaration = [&](Symbol symbol) {
    const Occurrence declaration = get_declaration(project, symbol);
    if (!file || declaration.span.file == file) occurrences.push_back(declaration);
  };
  for (ObjectId id{0}; id.index < graph.object_count(); ++id.index) add_declaration({id});
  for (MemberId id{0}; id.index < graph.member_count(); ++id.index) add_declaration({{}, id});
  for (const Reference& reference : project.analysis->get_references(file)) {
    add_components(project, reference, occurrences);
  }
  return occurrences;
}

std::optional<Occurrence> find_occurrence(Workspace& workspace, const source::Cursor& cursor) {
  const Project* project = workspace.find_project(cursor.path);
  return project != nullptr ? find_in_project(*project, cursor) : std::nullopt;
}

std::string_view get_unqualified_name(const Graph& graph, Symbol symbol) {
  return symbol.member ? graph.field(symbol.member).name
                       : get_last_component(graph.name(symbol.object));
}

std::string format_bases(const Graph& graph, ObjectId object) {
  if (const ObjectId target = graph.patch_target(object)) {
    return std::format("patch of {}", graph.name(target));
  }
  std::vector<std::string_view> parents;
  for (const ObjectId parent : graph.parents(object)) parents.push_back(graph.short_name(parent));
  return parents.empty() ? "" : std::format("is {}", join_text(parents, ", "));
}

std::map<std::string_view, ObjectId> collect_import_paths(const Graph& graph) {
  std::map<std::string_view, ObjectId> paths;
  for (ObjectId object{0}; object.index < graph.object_count(); ++object.index) {
    if (graph.get_enclosing_object(object)) continue;
    if (detect_language(graph.file(graph.span(object).file).path) != SourceLanguage::nyan) continue;
    const std::string_view name = graph.name(object);
    paths.try_emplace(name.substr(0, name.rfind('.')), object);
  }
  return paths;
}

}  // namespace reliquary::tools::lsp::workspace
