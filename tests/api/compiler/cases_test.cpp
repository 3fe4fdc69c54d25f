// Runs cases/*.txt: mods that load. Each line under `-- expect` is one of
//
//   OBJECT MEMBER = VALUE            as `Graph::to_text` writes it
//   OBJECT MEMBER trace = STEPS    likewise the field's `type` and `doc`
//   OBJECT is = NAMES                likewise `ancestors`, `members`, `abstract`, `doc`, `called`
//   apply PATCH_OR_TECH              the lines below are about the graph that this gives

#include <reliquary/keywords.hpp>

#include "api/compiler/helpers.hpp"

namespace reliquary::test {
namespace {

std::string format_step(const Graph& graph, const EvaluationStep& step) {
  const auto word = std::ranges::find(keywords::operators, step.op, &keywords::OperatorKeyword::op);
  const Location at = graph.locate(step.span);
  std::ostringstream text;
  text << graph.name(step.patch ? step.patch : step.object);
  if (graph.file(step.span.file).mod != ModId{0}) {
    text << " (" << at.file << ':' << at.line << ':' << at.column << ')';
  }
  if (word != keywords::operators.end()) {
    text << ' ' << word->yaml << ' ' << graph.to_text(step.operand);
  }
  text << " -> " << graph.to_text(step.result);
  return text.str();
}

std::string answer(const Graph& graph, const std::string& question) {
  std::string name;
  std::string asked;
  std::string detail;
  std::istringstream{question} >> name >> asked >> detail;
  const ObjectId object = get_object(graph, name);
  if (asked == "is") return join_names(graph, graph.parents(object));
  if (asked == "ancestors") return join_names(graph, graph.linearization(object).subspan(1));
  if (asked == "abstract") return graph.is_abstract(object) ? "true" : "false";
  if (asked == "doc") return std::string{graph.doc(object)};
  if (asked == "called") return std::string{graph.name(object)};
  if (asked == "members") {
    return joined(graph.members(object), ", ",
                  [&](MemberId member) { return graph.member_name(object, member); });
  }
  const MemberId member = get_member(graph, object, asked);
  if (detail == "type") return graph.to_text(graph.field(member).type);
  if (detail == "doc") return std::string{graph.field(member).doc};
  if (detail.empty()) return graph.to_text(graph.value(object, member));
  const ValueTrace trace = graph.trace_value(object, member);
  return joined(trace.steps, "; ",
                [&](const EvaluationStep& step) { return format_step(graph, step); });
}

void expect_traces_end_in_values(const Graph& graph) {
  for (ObjectId object{0}; object.index < graph.object_count(); ++object.index) {
    if (graph.patch_target(object)) continue;
    for (const MemberId member : graph.members(object)) {
      const ValueTrace trace = graph.trace_value(object, member);
      const Value last = trace.steps.empty() ? Value{} : trace.steps.back().result;
      EXPECT_EQ(graph.to_text(last), graph.to_text(graph.value(object, member)))
          << graph.name(object) << ' ' << graph.field(member).name;
    }
  }
}

void expect_answers(Graph graph, const std::string& expected) {
  std::istringstream lines{expected};
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("apply ")) {
      const PatchResult applied = graph.apply(get_object(graph, line.substr(6)));
      ASSERT_TRUE(applied) << format_messages(applied.diagnostics);
      graph = applied.graph;
    } else {
      const std::string question = line.substr(0, line.find(" = "));
      EXPECT_EQ(question + " = " + answer(graph, question), line);
    }
  }
  expect_traces_end_in_values(graph);
}

class Loads : public testing::TestWithParam<std::string> {};

TEST_P(Loads, WithExpectedValuesForAnyLineEnding) {
  for (const Case& each : read_cases("tests/api/compiler/cases/" + GetParam() + ".txt")) {
    SCOPED_TRACE(each.title);
    EXPECT_NE(each.expected, "");
    for (const Files& files : {each.files, add_bom_and_crlf(each.files)}) {
      const LoadResult loaded = load_case(files, each.path);
      EXPECT_EQ(format_messages(loaded.diagnostics()), "");
      if (!loaded) break;
      EXPECT_NO_THROW(expect_answers(loaded.graph(), each.expected));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Loads, testing::ValuesIn(list_case_files("cases")),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace reliquary::test
