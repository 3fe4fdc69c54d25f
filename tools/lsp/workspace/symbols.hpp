#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lsp/source/text.hpp"
#include "lsp/workspace/workspace.hpp"

namespace reliquary::tools::lsp::workspace {

// An object or a member.
struct Symbol {
  ObjectId object{};
  MemberId member{};

  auto operator<=>(const Symbol&) const = default;
};

// A declaration or use of a symbol. Each component of `Monk.Hands` is one.
struct Occurrence {
  const Project* project = nullptr;  // the ids are those of its analysis
  Span span;
  Symbol symbol;
  ObjectId enclosing_object{};
  bool is_declaration = false;

  [[nodiscard]] const Analysis& get_analysis() const { return *project->analysis; }
  [[nodiscard]] const Graph& get_graph() const { return get_analysis().get_graph(); }
  [[nodiscard]] SourceFile get_file() const { return get_analysis().get_file(span.file); }
  [[nodiscard]] std::string_view get_text() const {
    return get_file().text.substr(span.begin, span.end - span.begin);
  }
  [[nodiscard]] source::FileRange get_range() const {
    return {std::string{get_file().path}, span.begin, span.end};
  }
};

[[nodiscard]] Occurrence get_declaration(const Project& project, Symbol symbol);
// Returns the declaration of the occurrence's symbol in each project that loads it.
[[nodiscard]] std::vector<Occurrence> find_declarations(Workspace& workspace,
                                                        const Occurrence& occurrence);
// Returns the occurrences in `file`, or in all files if it is invalid.
[[nodiscard]] std::vector<Occurrence> collect_occurrences(const Project& project, FileId file = {});
[[nodiscard]] std::optional<Occurrence> find_occurrence(Workspace& workspace,
                                                        const source::Cursor& cursor);

[[nodiscard]] std::string_view get_unqualified_name(const Graph& graph, Symbol symbol);
// Returns "is Unit, Healer", "patch of relics.Monk" or an empty string.
[[nodiscard]] std::string format_bases(const Graph& graph, ObjectId object);
// Maps the import path of each nyan file to the file's first object.
[[nodiscard]] std::map<std::string_view, ObjectId> collect_import_paths(const Graph& graph);

}  // namespace reliquary::tools::lsp::workspace
