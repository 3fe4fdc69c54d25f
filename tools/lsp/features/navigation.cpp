#include "lsp/features/navigation.hpp"

#include <algorithm>
#include <utility>

#include "lsp/source/nodes.hpp"
#include "lsp/workspace/layout.hpp"
#include "lsp/workspace/symbols.hpp"

namespace reliquary::tools::lsp::features {
namespace {

using source::Cursor;
using source::FileRange;
using workspace::is_builtin_file;
using workspace::Occurrence;
using workspace::Project;
using workspace::Workspace;

constexpr std::size_t max_workspace_symbols = 500;

DocumentSymbol make_document_symbol(const Occurrence& declaration) {
  const Graph& graph = declaration.get_graph();
  DocumentSymbol result{std::string{get_unqualified_name(graph, declaration.symbol)},
                        declaration.get_range(), declaration.get_range()};
  const auto [object, member] = declaration.symbol;
  if (member) {
    result.detail = graph.to_text(graph.field(member).type);
    result.container_name = graph.name(graph.field(member).owner);
    return result;
  }
  const std::string_view full_name = graph.name(object);
  result.detail = workspace::format_bases(graph, object);
  result.container_name = full_name.substr(0, full_name.rfind('.'));
  result.kind = graph.patch_target(object)  ? SymbolKind::patch
                : graph.is_abstract(object) ? SymbolKind::abstract_object
                                            : SymbolKind::object;
  return result;
}

// Returns 0 for an exact match, 1 for a prefix, 2 for a subsequence, and otherwise nullopt.
std::optional<int> rank_match(const Graph& graph, workspace::Symbol symbol,
                              std::string_view query) {
  const std::string_view name = query.contains('.') && symbol.object
                                    ? graph.name(symbol.object)
                                    : get_unqualified_name(graph, symbol);
  if (!source::is_fuzzy_match(name, query)) return {};
  if (name.size() == query.size()) return 0;
  return source::is_fuzzy_match(name.substr(0, query.size()), query) ? 1 : 2;
}

std::optional<FileRange> find_imported_file(Workspace& workspace, const Cursor& cursor) {
  const Project* project = workspace.find_project(cursor.path);
  if (project == nullptr || detect_language(cursor.path) != SourceLanguage::nyan) return {};
  const auto tree = workspace.get_buffers().get_tree(cursor.path);
  const syntax::Node* node = source::find_word_node(*tree, cursor.offset);
  if (node == nullptr || node->get_parent()->kind != syntax::NodeKind::import) return {};
  const std::string path{tree->get_value(*node->get_parent()->find_child(syntax::Role::key))};
  const Graph& graph = project->analysis->get_graph();
  const Mod& mod = graph.mods()[project->analysis->find_mod(cursor.path).index];
  const auto import_paths = workspace::collect_import_paths(graph);
  // An import may omit the name of the file's own mod.
  for (const std::string& candidate : {mod.name + '.' + path, path}) {
    const auto entry = import_paths.find(candidate);
    if (entry == import_paths.end()) continue;
    return FileRange{std::string{graph.file(graph.span(entry->second).file).path}};
  }
  return {};
}

}  // namespace

std::optional<ModReference> find_mod_reference(Workspace& workspace, const Cursor& cursor) {
  if (workspace::get_document_kind(cursor.path) != workspace::DocumentKind::manifest) return {};
  const auto tree = workspace.get_buffers().get_tree(cursor.path);
  const syntax::Node* node = source::find_word_node(*tree, cursor.offset);
  if (node == nullptr || source::get_key_path(*node).empty()) return {};
  std::vector<const Project*> projects = workspace.get_projects();
  if (const Project* own_project = workspace.find_project(cursor.path)) {
    projects.insert(projects.begin(), own_project);
  }
  for (const Project* project : projects) {
    for (const Mod& mod : project->analysis->get_graph().mods().subspan(1)) {
      if (mod.name != tree->get_value(*node)) continue;
      return ModReference{&mod,
                          {cursor.path, tree->get_source_offset(*node, 0),
                           tree->get_source_offset(*node, node->value_length)}};
    }
  }
  return {};
}

std::optional<FileRange> find_definition(Workspace& workspace, const Cursor& cursor) {
  if (const std::optional<ModReference> reference = find_mod_reference(workspace, cursor)) {
    const auto manifest = find_manifest(workspace.get_buffers(), reference->mod->directory);
    if (manifest) return FileRange{*manifest};
  }
  const std::optional<Occurrence> occurrence = find_occurrence(workspace, cursor);
  if (!occurrence) return find_imported_file(workspace, cursor);
  const Occurrence declaration = get_declaration(*occurrence->project, occurrence->symbol);
  if (is_builtin_file(declaration.get_file())) return {};
  return declaration.get_range();
}

std::set<FileRange> find_references(Workspace& workspace, const Cursor& cursor,
                                    bool include_declaration) {
  std::set<FileRange> ranges;
  const std::optional<Occurrence> target = find_occurrence(workspace, cursor);
  if (!target) return ranges;
  for (const Occurrence& declaration : find_declarations(workspace, *target)) {
    for (const Occurrence& occurrence : collect_occurrences(*declaration.project)) {
      if (occurrence.symbol != declaration.symbol || is_builtin_file(occurrence.get_file()))
        continue;
      if (include_declaration || !occurrence.is_declaration) ranges.insert(occurrence.get_range());
    }
  }
  return ranges;
}

std::vector<DocumentSymbol> get_document_symbols(Workspace& workspace, const std::string& path) {
  std::vector<DocumentSymbol> symbols;
  const Project* project = workspace.find_project(path);
  const FileId file = project != nullptr ? project->analysis->find_file(path) : FileId{};
  if (!file || detect_language(path) == SourceLanguage::none) return symbols;
  const auto tree = workspace.get_buffers().get_tree(path);
  for (const Occurrence& occurrence : collect_occurrences(*project, file)) {
    if (!occurrence.is_declaration) continue;
    FileRange& range = symbols.emplace_back(make_document_symbol(occurrence)).range;
    const syntax::Node* key = source::find_word_node(*tree, occurrence.span.begin);
    if (key == nullptr || key->role != syntax::Role::key) continue;
    const SourceRange entry = source::get_entry_range(*key);
    range.begin = std::min<std::size_t>(range.begin, entry.begin);
    range.end = std::max<std::size_t>(range.end, entry.end);
  }
  std::ranges::stable_sort(symbols, {},
                           [](const DocumentSymbol& symbol) { return symbol.range.begin; });
  return symbols;
}

std::vector<DocumentSymbol> find_workspace_symbols(Workspace& workspace, std::string_view query) {
  std::vector<std::pair<int, Occurrence>> matches;
  for (const Project* project : workspace.get_projects()) {
    for (const Occurrence& occurrence : collect_occurrences(*project)) {
      if (!occurrence.is_declaration || is_builtin_file(occurrence.get_file())) continue;
      if (const auto rank = rank_match(occurrence.get_graph(), occurrence.symbol, query)) {
        matches.emplace_back(*rank, occurrence);
      }
    }
  }
  std::ranges::stable_sort(matches, {}, [](const auto& match) { return match.first; });
  std::vector<DocumentSymbol> symbols;
  std::set<FileRange> seen;
  for (const auto& [rank, declaration] : matches) {
    if (symbols.size() == max_workspace_symbols) break;
    if (!seen.insert(declaration.get_range()).second) continue;
    symbols.push_back(make_document_symbol(declaration));
  }
  return symbols;
}

}  // namespace reliquary::tools::lsp::features
