#include <algorithm>

#include "scenario/analysis.hpp"
#include "scenario/name_resolver.hpp"
#include "scenario/script.hpp"

namespace reliquary::tools::scenario {
namespace {

using Words = std::span<const std::string_view>;

class Completer {
 public:
  Completer(const NameResolver& names, std::string_view prefix) : names_{names}, prefix_{prefix} {}

  // `before` holds the line's words before the one that is being completed.
  void complete(Words before) {
    if (before.empty()) return add_match(get_command_keywords());
    if (before.size() == 1 && before[0] == "expect") return add_match(get_expectation_keywords());
    for (const Syntax* syntax : find_syntaxes(before)) {
      const Words given = before.subspan(before[0] == "expect" ? 2 : 1);
      const auto arrow = std::find(given.begin(), given.end(), "->");
      if (arrow != given.end()) {
        complete_expected_result(*syntax, {arrow + 1, given.end()});
      } else if (given.size() < syntax->parameters.size()) {
        complete_parameter(syntax->parameters[given.size()], given);
      } else {
        if (syntax->repeated_parameter) complete_parameter(*syntax->repeated_parameter, given);
        complete_option(*syntax);
      }
    }
  }

  Completions finish(const Line& line) && {
    std::sort(words_.begin(), words_.end());
    words_.erase(std::unique(words_.begin(), words_.end()), words_.end());
    return {line.get_offset(prefix_), std::move(words_)};
  }

 private:
  void add_match(std::string_view word) {
    if (word.starts_with(prefix_)) words_.emplace_back(word);
  }

  void add_match(const std::vector<std::string_view>& words) {
    for (const std::string_view word : words) add_match(word);
  }

  void complete_expected_result(const Syntax& syntax, Words after) {
    if (after.empty()) add_match("refused");
    if (after.empty() && can_be_partial(syntax)) add_match("moved");
    if (!after.empty() && after.size() == (after[0] == "moved" ? 2U : 1U))
      add_match(get_reason_names());
  }

  void complete_option(const Syntax& syntax) {
    for (const Parameter& option : syntax.options) {
      const std::string start =
          std::string{option.key} + (option.kind == ParameterKind::keyword ? "" : "=");
      if (option.kind != ParameterKind::keyword && prefix_.starts_with(start)) {
        prefix_.remove_prefix(start.size());
        words_.clear();
        return complete_parameter(option, {});
      }
      add_match(start);
    }
    if (can_be_refused(syntax)) add_match("->");
  }

  void complete_parameter(const Parameter& parameter, Words given) {
    const ParameterKind kind = parameter.kind;
    if (kind == ParameterKind::keyword) add_match(parameter.name);
    if (kind == ParameterKind::count) add_match("all");
    if (kind == ParameterKind::member) add_members(given.back());
    if (kind == ParameterKind::label || kind == ParameterKind::item ||
        kind == ParameterKind::item_or_slot) {
      for (const auto& label : names_.labels()) add_match(label.first);
    }
    if (kind >= ParameterKind::object && kind <= ParameterKind::item_or_slot)
      add_objects(parameter.expected_type);
  }

  void add_members(std::string_view owner) {
    const Expected<ObjectId> object = names_.find(owner, {});
    if (!object) return;
    for (const MemberId member : names_.graph().members(*object)) {
      add_match(names_.graph().member_name(*object, member));
    }
  }

  void add_objects(ObjectId expected_type) {
    const Graph& graph = names_.graph();
    for (ObjectId object{0}; object.index < graph.object_count(); ++object.index) {
      if (expected_type && !graph.is_a(object, expected_type)) continue;
      if (graph.short_name(object).starts_with(prefix_)) {
        words_.emplace_back(names_.get_shortest_name(object));
      } else {
        add_match(graph.name(object));
      }
    }
  }

  const NameResolver& names_;
  std::string_view prefix_;
  std::vector<std::string> words_;
};

}  // namespace

Completions find_completions(std::string_view text, const Graph& graph, ModId mod) {
  NameResolver names{graph, mod};
  LineReader lines{text};
  Line line = *lines.next();
  while (const std::optional<Line> next = lines.next()) {
    for (const std::string_view label : find_new_labels(line.split_words())) names.bind(label, {});
    line = *next;
  }
  std::vector<std::string_view> words = line.split_words();
  std::string_view prefix = line.text.substr(line.text.size());
  if (!words.empty() && words.back().data() + words.back().size() == prefix.data()) {
    prefix = words.back();
    words.pop_back();
  }
  Completer completer{names, prefix};
  if (!line.text.contains('#')) completer.complete(words);
  return std::move(completer).finish(line);
}

}  // namespace reliquary::tools::scenario
