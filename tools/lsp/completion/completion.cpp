#include "lsp/completion/completion.hpp"

#include <algorithm>
#include <reliquary/assert.hpp>

#include "lsp/completion/languages.hpp"
#include "lsp/source/nodes.hpp"
#include "lsp/source/paths.hpp"
#include "lsp/workspace/layout.hpp"

namespace reliquary::tools::lsp::completion {
namespace {

using workspace::DocumentKind;

FileId find_graph_file(const Graph& graph, std::string_view path) {
  for (FileId file{0}; file.index < graph.file_count(); ++file.index) {
    if (graph.file(file).path == path) return file;
  }
  return {};
}

std::size_t count_declarations(const Graph& graph, std::string_view path) {
  const FileId file = find_graph_file(graph, path);
  std::size_t count = 0;
  for (ObjectId object{0}; object.index < graph.object_count(); ++object.index) {
    count += graph.span(object).file == file ? 1 : 0;
  }
  for (MemberId member{0}; member.index < graph.member_count(); ++member.index) {
    count += graph.field(member).span.file == file ? 1 : 0;
  }
  return count;
}

// A syntax error can hide declarations of its file. Returns an earlier graph, or else the graph of
// `text` without the cursor's line, if that has more of them than the current one.
Graph select_graph(const workspace::Project& project, const source::Cursor& cursor,
                   const std::string& text) {
  const Graph& current = project.analysis->get_graph();
  const auto is_error_in_file = [&](const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::error && diagnostic.location.file == cursor.path;
  };
  if (std::ranges::none_of(project.analysis->get_diagnostics(), is_error_in_file)) return current;
  const std::size_t current_count = count_declarations(current, cursor.path);
  const Graph& fallback = *project.fallback_graph;
  if (count_declarations(fallback, cursor.path) > current_count) return fallback;
  const std::string other_lines = text.substr(0, source::find_line_begin(text, cursor.offset)) +
                                  text.substr(source::find_line_end(text, cursor.offset));
  const Graph reloaded =
      load(project.paths, make_overlay_options(project, {{cursor.path, other_lines}}))
          .get_partial_graph();
  return count_declarations(reloaded, cursor.path) > current_count ? reloaded : current;
}

std::vector<const Mod*> collect_other_mods(workspace::Workspace& workspace,
                                           const std::string& manifest_path) {
  std::vector<const Mod*> mods;
  for (const workspace::Project* project : workspace.get_projects()) {
    for (const Mod& mod : project->analysis->get_graph().mods().subspan(1)) {
      if (source::is_within(manifest_path, mod.directory)) continue;
      if (!std::ranges::contains(mods, mod.name, &Mod::name)) mods.push_back(&mod);
    }
  }
  return mods;
}

// Returns a tree that has a word at the cursor if one can be there. Where the buffer's own tree has
// none, this inserts a placeholder with the punctuation that the parser may need to accept it.
std::shared_ptr<const syntax::Tree> parse_for_completion(const workspace::Buffers& buffers,
                                                         const source::Cursor& cursor,
                                                         const std::string& text) {
  const SourceLanguage language = detect_language(cursor.path);
  const std::size_t begin = source::find_name_begin(text, cursor.offset);
  const std::size_t end = source::find_name_end(text, cursor.offset);
  std::shared_ptr<const syntax::Tree> tree;
  if (begin < end) tree = buffers.get_tree(cursor.path);

  std::vector<std::string> placeholders;
  if (begin == end) placeholders.emplace_back("x");
  if (language == SourceLanguage::nyan) {
    placeholders.insert(placeholders.end(), {"x(", "x+", "x\""});
  } else if (begin > 0 && (text[begin - 1] == '"' || text[begin - 1] == '\'')) {
    placeholders.push_back({'x', text[begin - 1]});
  } else {
    placeholders.emplace_back("x: ");
  }
  for (const std::string& placeholder : placeholders) {
    if (tree && source::find_word_node(*tree, cursor.offset) != nullptr) break;
    tree = std::make_shared<const syntax::Tree>(
        syntax::parse(std::string{text}.insert(end, placeholder), language));
  }
  RELIQUARY_ASSERT(tree != nullptr);
  return tree;
}

}  // namespace

CompletionList find_completions(workspace::Workspace& workspace, const source::Cursor& cursor) {
  const DocumentKind kind = workspace::get_document_kind(cursor.path);
  if (kind == DocumentKind::none) return {};
  const workspace::Buffers& buffers = workspace.get_buffers();
  const std::string text = buffers.get_text(cursor.path);
  const std::size_t offset = std::min(cursor.offset, text.size());
  CompletionBuilder builder{text, offset};
  if (kind == DocumentKind::manifest) {
    complete_manifest(collect_other_mods(workspace, cursor.path),
                      *parse_for_completion(buffers, {cursor.path, offset}, text), builder);
    return std::move(builder).build();
  }
  const workspace::Project* project = workspace.find_project(cursor.path);
  if (project == nullptr) return {};
  const workspace::Analysis& analysis = *project->analysis;
  if (kind == DocumentKind::scenario) {
    return complete_scenario(analysis.get_graph(), analysis.find_mod(cursor.path), text, offset);
  }

  const FileId file = analysis.find_file(cursor.path);
  if (!file) return {};
  const source::Cursor loaded_cursor{std::string{analysis.get_file(file).path}, offset};
  const Graph graph = select_graph(*project, loaded_cursor, text);
  Scope scope{graph, find_graph_file(graph, loaded_cursor.path)};
  const auto tree = parse_for_completion(buffers, {cursor.path, offset}, text);
  (kind == DocumentKind::nyan ? complete_nyan : complete_yaml)(scope, *tree, builder);
  return std::move(builder).build();
}

}  // namespace reliquary::tools::lsp::completion
