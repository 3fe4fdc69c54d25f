#include "analysis/suppressions.hpp"

#include <vector>

#include "support/characters.hpp"

namespace reliquary::analysis {
namespace {

constexpr std::string_view directive_prefix = "reliquary:";

std::string_view take_word(std::string_view& text) {
  text = support::trim_whitespace(text);
  std::size_t size = 0;
  while (size < text.size() && (support::is_name_character(text[size]) || text[size] == '-'))
    ++size;
  const std::string_view keyword = text.substr(0, size);
  text.remove_prefix(size);
  return keyword;
}

void add_allowed_codes(std::string_view comment, std::vector<std::string_view>& codes) {
  for (auto hash = comment.find('#'); hash != comment.npos; hash = comment.find('#')) {
    comment = support::trim_whitespace(comment.substr(hash + 1));
    if (!comment.starts_with(directive_prefix)) continue;
    comment.remove_prefix(directive_prefix.size());
    if (take_word(comment) != "allow") continue;
    codes.push_back(take_word(comment));
    while (comment.starts_with(',')) {
      comment.remove_prefix(1);
      codes.push_back(take_word(comment));
    }
  }
}

}  // namespace

Suppressions::Suppressions(const Graph& graph, const SyntaxTrees& trees)
    : graph_{graph}, trees_{trees} {
  for (FileId id{0}; id.index < graph.file_count(); ++id.index)
    files_.emplace(graph.file(id).path, File{id});
}

Suppressions::AllowedCodes Suppressions::read_comments(FileId file) const {
  AllowedCodes allowed;
  if (!graph_.file(file).text.contains(directive_prefix)) return allowed;
  const syntax::Tree& tree = trees_[file];
  std::vector<std::string_view> codes;
  for (std::size_t index = 0; index < tree.comments.size(); ++index) {
    const SourceRange comment = tree.comments[index];
    add_allowed_codes(tree.get_text(comment), codes);
    if (codes.empty()) continue;
    // A comment that is alone on its line applies to the next text that is no comment.
    std::string_view before = tree.text.substr(0, comment.begin);
    before = before.substr(0, before.find_last_not_of(" \t") + 1);
    std::uint32_t target = comment.begin;
    if (before.empty() || before == support::byte_order_mark ||
        support::is_line_end(before.back())) {
      const std::size_t next = tree.text.find_first_not_of(" \t\r\n", comment.end);
      if (next == std::string_view::npos) break;
      if (index + 1 < tree.comments.size() && tree.comments[index + 1].begin == next) continue;
      target = static_cast<std::uint32_t>(next);
    }
    const std::uint32_t line = graph_.locate({file, target, target}).line;
    for (const std::string_view code : codes) allowed.emplace(line, code);
    codes.clear();
  }
  return allowed;
}

bool Suppressions::is_suppressed(const Diagnostic& diagnostic) {
  const auto found = files_.find(diagnostic.location.file);
  if (found == files_.end()) return false;
  File& file = found->second;
  const bool is_requested = graph_.mods()[graph_.file(file.id).mod.index].requested;
  if (!is_requested && diagnostic.severity == Severity::warning) return true;
  if (!file.allowed) file.allowed = read_comments(file.id);
  return file.allowed->contains({diagnostic.location.line, diagnostic.code});
}

}  // namespace reliquary::analysis
