#include <algorithm>

#include "lsp/completion/languages.hpp"
#include "lsp/source/text.hpp"
#include "lsp/workspace/symbols.hpp"
#include "scenario/analysis.hpp"
#include "scenario/language.hpp"

namespace reliquary::tools::lsp::completion {
namespace {

// `line_prefix` is the text of the line before `word`.
CompletionItem make_scenario_item(const Graph& graph, ModId mod, std::string_view line_prefix,
                                  std::string word) {
  const std::size_t begin = source::skip_blanks(line_prefix, 0);
  const std::size_t end = source::find_name_end(line_prefix, begin);
  const std::string command =
      begin == end ? word : std::string{line_prefix.substr(begin, end - begin)} + ' ' + word;
  const bool is_in_command = source::skip_blanks(line_prefix, end) == line_prefix.size();
  for (const scenario::Syntax& syntax : scenario::get_syntaxes()) {
    if (!is_in_command || syntax.keywords != command) continue;
    return {std::move(word), CompletionItemKind::keyword, std::string{syntax.summary},
            format_usage(syntax)};
  }
  if (!word.empty() && word[0] >= 'A' && word[0] <= 'Z') {
    if (const Expected<ObjectId> object = graph.resolve_name_in_mod(word, mod)) {
      return {word, CompletionItemKind::object, std::string{graph.doc(*object)},
              workspace::format_bases(graph, *object)};
    }
  }
  return {std::move(word), CompletionItemKind::value};
}

}  // namespace

CompletionList complete_scenario(const Graph& graph, ModId mod, std::string_view text,
                                 std::size_t offset) {
  auto [begin, words] = scenario::find_completions(text.substr(0, offset), graph, mod);
  // The words are filtered by the typed prefix, so deleting a character requires a new list.
  CompletionList list{begin, {}, begin < offset || words.size() > max_completion_items};
  words.resize(std::min(words.size(), max_completion_items));
  const std::size_t line_begin = source::find_line_begin(text, begin);
  const std::string_view line_prefix = text.substr(line_begin, begin - line_begin);
  for (std::string& word : words) {
    list.items.push_back(make_scenario_item(graph, mod, line_prefix, std::move(word)));
  }
  return list;
}

}  // namespace reliquary::tools::lsp::completion
