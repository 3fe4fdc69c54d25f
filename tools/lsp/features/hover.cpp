#include "lsp/features/hover.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <reliquary/builtin.hpp>
#include <reliquary/tooltip.hpp>

#include "common/text.hpp"
#include "common/value_trace.hpp"
#include "lsp/completion/completion.hpp"
#include "lsp/features/navigation.hpp"
#include "lsp/source/nodes.hpp"
#include "lsp/source/paths.hpp"
#include "lsp/workspace/symbols.hpp"

namespace reliquary::tools::lsp::features {
namespace {

using source::FileRange;
using workspace::Occurrence;
using workspace::Workspace;

constexpr std::size_t max_hover_lines = 40;
constexpr std::size_t max_value_bytes = 200;
constexpr std::size_t max_searched_holders = 1000;
constexpr std::size_t max_item_tooltips = 5;
constexpr std::size_t max_holder_names = 5;

std::string truncate_value(std::string text) {
  if (text.size() > max_value_bytes) {
    std::size_t end = max_value_bytes;
    while (end > 0 && (text[end] & 0xc0) == 0x80) --end;
    text.replace(end, std::string::npos, "…");
  }
  return escape_control_characters(text);
}

// Omits the middle if there are more than `max_hover_lines`.
std::string join_lines(std::vector<std::string> lines) {
  if (lines.size() > max_hover_lines) {
    const std::size_t omitted_count = lines.size() - max_hover_lines + 1;
    const auto middle = lines.begin() + max_hover_lines / 2;
    *lines.erase(middle, middle + static_cast<std::ptrdiff_t>(omitted_count) - 1) =
        std::format("… {} more", omitted_count);
  }
  return join_text(lines, "\n");
}

// Omits the members that have their built-in default.
std::string format_members(const Graph& graph, ObjectId object) {
  std::vector<std::string> lines;
  for (const MemberId member : graph.members(object)) {
    const Field& field = graph.field(member);
    const Value value = graph.value(object, member);
    if (field.owner != object && value.has_value() && graph.mod(field.owner) == ModId{0} &&
        value == graph.value(field.owner, member)) {
      continue;
    }
    const std::string name = graph.member_name(object, member);
    lines.push_back(value.has_value()
                        ? std::format("{} = {}", name, truncate_value(graph.to_text(value)))
                        : std::format("{}: {}", name, graph.to_text(field.type)));
  }
  return join_lines(std::move(lines));
}

std::string join_paragraphs(std::vector<std::string> paragraphs) {
  std::erase(paragraphs, "");
  return join_text(paragraphs, "\n\n");
}

// Returns a paragraph for each distinct tooltip of `item`, with the holders that it applies to.
std::string format_item_tooltips(const Graph& graph, ObjectId item) {
  if (graph.has_errors() || !graph.is_a(item, builtin::item)) return "";
  struct HolderGroup {
    std::string tooltip;
    std::vector<std::string_view> names{};
  };
  const TooltipIndex index{graph};
  std::vector<HolderGroup> groups;
  std::size_t holder_count = 0;
  for (ObjectId holder{0};
       holder.index < graph.object_count() && holder_count < max_searched_holders; ++holder.index) {
    if (graph.is_abstract(holder) ||
        graph.value(holder, builtin::member::game_entity_abilities).as_set().empty()) {
      continue;
    }
    ++holder_count;
    std::string tooltip = to_text(make_tooltip(index, holder, item));
    auto group = std::ranges::find(groups, tooltip, &HolderGroup::tooltip);
    if (tooltip.empty() || (group == groups.end() && groups.size() == max_item_tooltips)) continue;
    if (group == groups.end()) group = groups.insert(group, {std::move(tooltip)});
    if (group->names.size() > max_holder_names) continue;
    group->names.push_back(group->names.size() < max_holder_names ? graph.short_name(holder) : "…");
  }
  if (std::string tooltip = groups.empty() ? to_text(make_tooltip(index, {}, item)) : "";
      !tooltip.empty()) {
    return "If equipped: " + escape_control_characters(tooltip);
  }
  std::vector<std::string> paragraphs;
  paragraphs.reserve(groups.size());
  for (const auto& [tooltip, names] : groups) {
    paragraphs.push_back(
        escape_control_characters(std::format("{}: {}", join_text(names, ", "), tooltip)));
  }
  return join_paragraphs(std::move(paragraphs));
}

Hover describe_object(const Graph& graph, ObjectId object, FileRange range) {
  const bool is_patch = static_cast<bool>(graph.patch_target(object));
  const std::string_view prefix = graph.is_abstract(object) && !is_patch ? "abstract " : "";
  const std::string bases = workspace::format_bases(graph, object);
  return {std::move(range),
          std::format("{}{}{}{}", prefix, graph.name(object), bases.empty() ? "" : " ", bases),
          join_paragraphs({std::string{graph.doc(object)}, format_item_tooltips(graph, object)}),
          is_patch ? "" : format_members(graph, object)};
}

std::string format_value_trace(const Graph& graph, ObjectId object, MemberId member) {
  const Value value = graph.value(object, member);
  if (!value.has_value()) return "";
  std::vector<std::string> lines{std::format("{}.{} = {}", graph.name(object),
                                             graph.member_name(object, member),
                                             truncate_value(graph.to_text(value)))};
  const ValueTrace trace = graph.trace_value(object, member);
  for (const EvaluationStep& step : trace.steps) {
    const Location location = graph.locate(step.span);
    const std::string result =
        step.result == step.operand ? "" : " → " + truncate_value(graph.to_text(step.result));
    const std::string file_name = escape_control_characters(source::get_file_name(location.file));
    const std::string origin = workspace::is_builtin_file(graph.file(step.span.file))
                                   ? "built in"
                                   : std::format("{}:{}", file_name, location.line);
    lines.push_back(std::format("  {}{}  ({}, {})", truncate_value(format_step(graph, step)),
                                result, graph.name(get_step_origin(step)), origin));
  }
  return join_lines(std::move(lines));
}

Hover describe_member(const Occurrence& occurrence, FileRange range) {
  const Graph& graph = occurrence.get_graph();
  const Field& field = graph.field(occurrence.symbol.member);
  std::string heading = std::format("{}.{}: {}", graph.short_name(field.owner), field.name,
                                    graph.to_text(field.type));
  if (field.min.has_value()) heading += ", min " + graph.to_text(field.min);
  if (field.max.has_value()) heading += ", max " + graph.to_text(field.max);
  Hover hover{std::move(range), std::move(heading), std::string{field.doc}};
  if (!occurrence.enclosing_object) return hover;
  // In a patch, show the value of its target.
  if (const ObjectId target = graph.get_final_patch_target(occurrence.enclosing_object)) {
    hover.details = format_value_trace(graph, target, occurrence.symbol.member);
  }
  return hover;
}

// Uses the completion item whose label is `word`.
std::optional<Hover> describe_keyword(Workspace& workspace, const FileRange& range,
                                      const std::string& word) {
  for (const auto& item : completion::find_completions(workspace, {range.path, range.end}).items) {
    if (item.label != word || item.kind != completion::CompletionItemKind::keyword) continue;
    return Hover{range, item.detail.empty() ? word : item.detail, item.documentation};
  }
  return {};
}

// Describes the member whose statement contains the word at `range`, such as a number.
std::optional<Hover> describe_enclosing_member(Workspace& workspace, const FileRange& range) {
  if (detect_language(range.path) == SourceLanguage::none) return {};
  const auto tree = workspace.get_buffers().get_tree(range.path);
  const syntax::Node* node = source::find_word_node(*tree, range.begin);
  if (node == nullptr) return {};
  for (const syntax::Node* key : source::get_key_path(*node) | std::views::reverse) {
    const auto occurrence = workspace::find_occurrence(
        workspace, {range.path, tree->get_source_offset(*key, key->value_length)});
    if (!occurrence) continue;
    if (occurrence->symbol.member) return describe_member(*occurrence, range);
    if (occurrence->is_declaration) break;
  }
  return {};
}

std::string make_code_block(std::string_view text) {
  std::string fence = "```";
  while (text.contains(fence)) fence += fence;
  return std::format("{0}text\n{1}\n{0}", fence, text);
}

std::string escape_markdown(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (std::string_view{"\\`*_[]<>#|~&"}.contains(c)) result += '\\';
    result += c;
  }
  return result;
}

}  // namespace

std::optional<Hover> find_hover(Workspace& workspace, const source::Cursor& cursor) {
  if (const std::optional<ModReference> reference = find_mod_reference(workspace, cursor)) {
    const Mod& mod = *reference->mod;
    return Hover{reference->range, std::format("mod {} {}", mod.name, mod.version),
                 mod.description};
  }
  if (const std::optional<Occurrence> occurrence = workspace::find_occurrence(workspace, cursor)) {
    const FileRange range{cursor.path, occurrence->span.begin, occurrence->span.end};
    if (occurrence->symbol.member) return describe_member(*occurrence, range);
    return describe_object(occurrence->get_graph(), occurrence->symbol.object, range);
  }
  const std::string text = workspace.get_buffers().get_text(cursor.path);
  const std::size_t offset = std::min(cursor.offset, text.size());
  const FileRange range{cursor.path, source::find_name_begin(text, offset),
                        source::find_name_end(text, offset)};
  if (range.begin == range.end) return {};
  // In a formula, each component of `carrier.value` is a keyword.
  FileRange word{cursor.path, offset, offset};
  while (word.begin > range.begin && text[word.begin - 1] != '.') --word.begin;
  while (word.end < range.end && text[word.end] != '.') ++word.end;
  return describe_keyword(workspace, word, text.substr(word.begin, word.end - word.begin))
      .or_else([&] { return describe_enclosing_member(workspace, range); });
}

std::string to_markdown(const Hover& hover) {
  return join_paragraphs({make_code_block(hover.heading), escape_markdown(hover.documentation),
                          hover.details.empty() ? "" : make_code_block(hover.details)});
}

std::string to_plain_text(const Hover& hover) {
  return join_paragraphs({hover.heading, hover.documentation, hover.details});
}

}  // namespace reliquary::tools::lsp::features
