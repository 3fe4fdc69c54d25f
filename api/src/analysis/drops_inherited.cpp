#include <format>

#include "analysis/lint_context.hpp"
#include "analysis/lints.hpp"
#include "analysis/mod_order.hpp"
#include "analysis/source_ranges.hpp"
#include "support/characters.hpp"

namespace reliquary::analysis {
namespace {

// Returns a fix that wraps the operand in `{keyword: …}` or, if it is a block, puts `keyword:`
// above it.
std::optional<Fix> make_wrapping_fix(const Graph& graph, const EvaluationStep& step,
                                     std::string_view keyword) {
  const std::string_view text = get_text(graph, step.operand_span);
  if (text.empty() || step.operand_span.begin < step.span.end) return {};  // through a YAML alias
  const Location operand = graph.locate(step.operand_span);
  const Location key = graph.locate(step.span);
  std::string replacement;
  if (operand.line == key.line || text[0] == '[' || text[0] == '{') {
    replacement = std::format("{{{}: {}}}", keyword, text);
  } else {
    const std::string_view rest = graph.file(step.span.file).text.substr(step.span.end);
    const bool crlf = rest.substr(rest.find_first_of("\r\n")).starts_with('\r');
    const std::string outdent(operand.column > key.column ? 0 : 2, ' ');
    const std::string indent = outdent + "  ";
    replacement = std::format("{}{}:{}{}{}", outdent, keyword, crlf ? "\r\n" : "\n",
                              std::string(operand.column - 1, ' '), indent);
    for (std::size_t index = 0; index < text.size(); ++index) {
      replacement += text[index];
      if (text[index] == '\n' && index + 1 < text.size() &&
          !support::is_line_end(text[index + 1])) {
        replacement += indent;
      }
    }
  }
  return Fix{std::format("keep what is inherited, with `{}`", keyword),
             {{operand, std::move(replacement)}}};
}

std::string format_keys(const Graph& graph, std::span<const Value> keys, Span context_span) {
  constexpr std::size_t max_listed = 4;
  std::string text;
  for (const Value& key : keys.first(std::min(keys.size(), max_listed))) {
    if (!text.empty()) text += &key == &keys.back() ? " and " : ", ";
    text += key.as_object() ? quote_name(graph, key.as_object(), context_span)
                            : std::format("`{}`", graph.to_text(key));
  }
  return keys.size() > max_listed ? std::format("{} and {} more", text, keys.size() - max_listed)
                                  : text;
}

class DropCheck {
 public:
  DropCheck(const LintContext& context, Diagnostics& diagnostics)
      : context_{context}, order_{context.graph()}, diagnostics_{diagnostics} {}

  void check(std::span<const EvaluationStep> steps, std::size_t index) {
    const Graph& graph = context_.graph();
    const EvaluationStep& step = steps[index];
    if (index == 0 || step.op != Operator::assign || !is_collection(step.operand) ||
        !context_.is_requested(step.span)) {
      return;
    }
    const EvaluationStep& previous = steps[index - 1];
    if (!step.patch && previous.object == step.object) return;  // its own default
    const std::vector<Value> dropped = find_dropped_keys(graph, step, steps.first(index));
    if (dropped.empty()) return;

    const std::string_view keyword = step.operand.kind() == Value::Kind::map ? "with" : "add";
    Diagnostic found =
        make_warning(graph, "drops-inherited", step.span,
                     std::format("this `{}` drops the inherited {}", get_text(graph, step.span),
                                 format_keys(graph, dropped, step.span)),
                     std::format("write `{{{}: …}}` to keep, or `{{set: …}}` to replace", keyword));
    const EvaluationStep& source = find_adding_step(steps.first(index), dropped.front());
    found.notes.push_back({"inherited from here", graph.locate(source.span)});
    found.fix = make_wrapping_fix(graph, step, keyword);
    diagnostics_.push_back(std::move(found));
  }

 private:
  std::vector<Value> find_dropped_keys(const Graph& graph, const EvaluationStep& step,
                                       std::span<const EvaluationStep> before) {
    std::vector<Value> dropped = find_missing_keys(before.back().result, step.operand);
    if (dropped.empty()) return dropped;

    // Ignore keys added by mods that this mod does not depend on, and keys replaced by a
    // descendant.
    std::vector<Value> ignored;
    for (std::size_t index = 1; index < before.size(); ++index) {
      if (order_.depends_on(get_declaring_mod(graph, step),
                            get_declaring_mod(graph, before[index])))
        continue;
      const auto added = find_missing_keys(before[index].result, before[index - 1].result);
      ignored.append_range(added);
    }
    for (const Value& key : find_missing_keys(step.operand, before.back().result)) {
      if (!key.as_object()) break;
      for (const ObjectId base : graph.linearization(key.as_object())) {
        ignored.push_back(Value::object(base));
      }
    }
    const SortedKeys ignored_keys{Value::set(ignored)};
    std::erase_if(dropped, [&](Value key) { return ignored_keys.contains(key); });
    return dropped;
  }

  const LintContext& context_;
  ModOrder order_;
  Diagnostics& diagnostics_;
};

// A filter that is much cheaper than `trace_value`, and true for few members.
bool lacks_inherited(const Graph& graph, ObjectId object, MemberId member) {
  if (find_origin(graph, object, member) != object) return false;
  const auto parents = graph.parents(object);
  return std::any_of(parents.begin(), parents.end(), [&](ObjectId parent) {
    const Value inherited = graph.value(parent, member);
    return count_elements(inherited) > 0 &&
           !find_missing_keys(inherited, graph.value(object, member)).empty();
  });
}

}  // namespace

void check_drops_inherited(const LintContext& context, Diagnostics& diagnostics) {
  const Graph& graph = context.graph();
  const MemberFilter collections{
      graph, [](const MemberType& type) { return type.shape != MemberType::Shape::scalar; }};
  DropCheck drops{context, diagnostics};

  for (ObjectId object{builtin::object_count}; object.index < graph.object_count();
       ++object.index) {
    if (graph.patch_target(object)) continue;
    collections.for_each(graph, object, [&](MemberId member) {
      if (!lacks_inherited(graph, object, member)) return;
      const ValueTrace trace = graph.trace_value(object, member);
      for (std::size_t index = 0; index < trace.steps.size(); ++index) {
        const EvaluationStep& step = trace.steps[index];
        if (step.object == object && !step.patch) drops.check(trace.steps, index);
      }
    });
  }
  for (const PatchedMember& patched_member : context.get_patched_members()) {
    for (std::size_t index = 0; index < patched_member.trace.steps.size(); ++index) {
      if (is_by_patch_on(graph, patched_member.trace.steps[index], patched_member.target))
        drops.check(patched_member.trace.steps, index);
    }
  }
  for (const auto& [patch, target, member, own] : context.get_deferred_changes()) {
    if (target != graph.patch_target(patch) || own.steps.size() != 1 ||
        own.steps[0].op != Operator::assign || !is_collection(own.steps[0].operand))
      continue;
    ValueTrace trace = graph.trace_value(target, member);
    trace.steps.push_back(own.steps[0]);
    drops.check(trace.steps, trace.steps.size() - 1);
  }
}

}  // namespace reliquary::analysis
