#include "lsp/features/rename.hpp"

#include <algorithm>
#include <format>
#include <reliquary/assert.hpp>

#include "lsp/features/aliases.hpp"
#include "lsp/features/rename_verification.hpp"
#include "lsp/workspace/symbols.hpp"

namespace reliquary::tools::lsp::features {
namespace {

using source::TextEdit;
using workspace::Occurrence;
using workspace::Workspace;

bool is_identifier(std::string_view name) {
  return !name.empty() && (name[0] < '0' || name[0] > '9') && !name.contains('.') &&
         source::find_name_end(name, 0) == name.size();
}

bool is_in_requested_mod(const Occurrence& occurrence) {
  return occurrence.get_graph().mods()[occurrence.get_file().mod.index].requested;
}

Expected<Occurrence> find_rename_target(Workspace& workspace, const source::Cursor& cursor) {
  const std::optional<Occurrence> target = find_occurrence(workspace, cursor);
  if (!target) return Error{"there is no object or member at the cursor"};
  const std::string_view name = get_unqualified_name(target->get_graph(), target->symbol);
  const SourceFile file = get_declaration(*target->project, target->symbol).get_file();
  if (workspace::is_builtin_file(file)) return Error{std::format("`{}` is built in", name)};
  if (target->get_text() != name) {
    return Error{std::format("`{}` is an alias of `{}`; rename that", target->get_text(), name)};
  }
  if (std::ranges::none_of(find_declarations(workspace, *target), is_in_requested_mod)) {
    return Error{std::format("`{}` is declared outside the workspace, in {}", name, file.path)};
  }
  return *target;
}

// Adds the edits that keep the old name as an alias, if `declaration` is in a YAML file.
Expected<void> add_alias(const workspace::Buffers& buffers, const Occurrence& declaration,
                         const std::string& new_name, RenameResult& result) {
  const auto [object, member] = declaration.symbol;
  const Graph& graph = declaration.get_graph();
  result.old_name = member ? graph.field(member).name : graph.short_name(object);
  const source::FileRange range = declaration.get_range();
  result.adds_alias = detect_language(range.path) == SourceLanguage::yaml;
  if (!result.adds_alias) return {};
  const std::string qualifier = result.old_name.substr(0, result.old_name.rfind('.') + 1);
  const std::vector<TextEdit> edits =
      make_alias_edits(*buffers.get_tree(range.path), range, result.old_name, qualifier + new_name);
  if (edits.empty())
    return Error{std::format("`{}` cannot be added to `aliases`", result.old_name)};
  result.edits.insert(edits.begin(), edits.end());
  return {};
}

// Projects that reach a file through different symbolic links produce the same edits twice.
std::set<TextEdit> remove_duplicate_edits(const FileSystem& files,
                                          const std::set<TextEdit>& edits) {
  workspace::PathCache paths{files};
  std::set<TextEdit> result;
  for (TextEdit edit : edits) {
    edit.range.path = paths.get_unique_path(edit.range.path);
    result.insert(std::move(edit));
  }
  return result;
}

// Returns the edited text of each file by path.
std::map<std::string, std::string> apply_edits(const workspace::Buffers& buffers,
                                               const std::set<TextEdit>& edits) {
  std::map<std::string, std::string> texts;
  for (auto edit = edits.begin(); edit != edits.end();) {
    const std::string& path = edit->range.path;
    const std::string old_text = buffers.get_text(path);
    std::string& text = texts[path];
    std::size_t offset = 0;
    for (; edit != edits.end() && edit->range.path == path; ++edit) {
      RELIQUARY_ASSERT(offset <= edit->range.begin);
      text.append(old_text, offset, edit->range.begin - offset).append(edit->new_text);
      offset = edit->range.end;
    }
    text.append(old_text, offset);
  }
  return texts;
}

}  // namespace

Expected<source::FileRange> prepare_rename(Workspace& workspace, const source::Cursor& cursor) {
  const Expected<Occurrence> target = find_rename_target(workspace, cursor);
  if (!target) return Error{target.error()};
  return source::FileRange{cursor.path, target->span.begin, target->span.end};
}

Expected<RenameResult> rename_symbol(Workspace& workspace, const source::Cursor& cursor,
                                     const std::string& new_name) {
  // Not every client reports changes on disk, and edits of an outdated text would corrupt a file.
  workspace.invalidate_all();
  const Expected<Occurrence> target = find_rename_target(workspace, cursor);
  if (!target) return Error{target.error()};
  if (!is_identifier(new_name)) {
    return Error{
        std::format("`{}` is not a name: use letters, digits and `_`, and start with no digit",
                    escape_control_characters(new_name))};
  }
  RenameResult result;
  const std::string_view old_text = target->get_text();
  if (new_name == old_text) return result;

  const std::vector<Occurrence> declarations = find_declarations(workspace, *target);
  for (const Occurrence& declaration : declarations) {
    if (!declaration.get_analysis().get_load_result()) {
      return Error{"an error may hide references to the name, so fix it first: " +
                   format_first_error(declaration.get_analysis())};
    }
    for (const Occurrence& occurrence : collect_occurrences(*declaration.project)) {
      if (occurrence.symbol != declaration.symbol || occurrence.get_text() != old_text) continue;
      result.edits.insert({occurrence.get_range(), new_name});
    }
  }
  const workspace::Buffers& buffers = workspace.get_buffers();
  const Expected<void> alias_status =
      add_alias(buffers, get_declaration(*target->project, target->symbol), new_name, result);
  if (!alias_status) return Error{alias_status.error()};
  result.edits = remove_duplicate_edits(buffers, result.edits);

  const std::map<std::string, std::string> texts = apply_edits(buffers, result.edits);
  for (const Occurrence& declaration : declarations) {
    const workspace::Project& project = *declaration.project;
    const Expected<void> status =
        verify_rename(*project.analysis, {project.paths, make_overlay_options(project, texts)},
                      result.adds_alias ? std::optional{declaration.symbol} : std::nullopt);
    if (!status) return Error{std::format("with the name `{}`, {}", new_name, status.error())};
  }
  return result;
}

}  // namespace reliquary::tools::lsp::features
