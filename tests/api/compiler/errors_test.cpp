// Runs errors/*.txt: mods with errors, whose lines are marked. The whole messages are in the
// .golden file beside each. A line `apply PATCH_OR_TECH` under `-- expect` is applied after
// loading.

#include "api/compiler/helpers.hpp"

namespace reliquary::test {
namespace {

std::vector<Diagnostic> collect_errors(const Case& each, const Files& files) {
  const LoadResult loaded = load_case(files, each.path);
  if (!loaded || each.expected.empty()) return loaded.diagnostics();
  PatchResult applied{loaded.graph(), {}, {}};
  std::istringstream lines{each.expected};
  for (std::string apply, name; applied && lines >> apply >> name;) {
    applied = applied.graph.apply(get_object(applied.graph, name));
  }
  return applied.diagnostics;
}

// An unambiguous fix must reduce the number of errors.
void expect_unambiguous_fixes_reduce_errors(const Case& each, const Files& files,
                                            std::span<const Diagnostic> found) {
  for (const Diagnostic& diagnostic : found) {
    if (!diagnostic.fix || !diagnostic.fix->is_unambiguous) continue;
    Files fixed = files;
    apply_fix(*diagnostic.fix, fixed);
    const std::vector<Diagnostic> left = collect_errors(each, fixed);
    EXPECT_LT(left.size(), found.size()) << diagnostic.fix->title << '\n' << format_messages(left);
  }
}

class Errors : public testing::TestWithParam<std::string> {};

TEST_P(Errors, MatchGoldenMessages) {
  const std::string stem = "tests/api/compiler/errors/" + GetParam();
  std::string golden;
  for (const Case& each : read_cases(stem + ".txt")) {
    SCOPED_TRACE(each.title);
    const Files files = remove_marks(each.files);
    const std::vector<Diagnostic> found = collect_errors(each, files);
    EXPECT_FALSE(found.empty());
    expect_marks(each.files, found);
    expect_unambiguous_fixes_reduce_errors(each, files, found);
    EXPECT_EQ(format_messages(collect_errors(each, add_bom_and_crlf(files))),
              format_messages(found));
    golden += "== " + each.title + "\n\n" + format_messages(found);
  }
  expect_golden(stem + ".golden", golden);
}

INSTANTIATE_TEST_SUITE_P(Each, Errors, testing::ValuesIn(list_case_files("errors")),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace reliquary::test
