#include <gtest/gtest.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "cli/commands.hpp"
#include "cli/fix.hpp"
#include "cli/formats.hpp"
#include "common/json.hpp"

namespace reliquary::tools::cli {
namespace {

namespace fs = std::filesystem;

#define EXPECT_OUTPUT_CONTAINS(part) EXPECT_NE(output.find(part), std::string::npos) << output

// Each test runs in an empty directory.
class Program : public testing::Test {
 protected:
  void SetUp() override {
    fs::create_directories(directory_);
    fs::current_path(directory_);
  }

  void TearDown() override {
    fs::current_path(original_directory_);
    fs::remove_all(directory_);
  }

  static void write_file(const std::string& path, std::string_view text) {
    fs::create_directories(fs::absolute(path).parent_path());
    ASSERT_TRUE(replace_file(path, text));
  }

  static std::string read_file(const std::string& path) {
    return *disk_files()->read(path, 1 << 20);
  }

  static void write_mod(const std::string& directory, const std::string& manifest,
                        std::string_view objects) {
    write_file(directory + "/mod.yaml",
               "name: " + fs::path{directory}.filename().string() + '\n' + manifest);
    write_file(directory + "/a.yaml", objects);
  }

  int run(const std::string& command_line, const std::string& input = "") {
    std::vector<std::string> arguments;
    std::istringstream words{command_line};
    for (std::string word; words >> word;) arguments.push_back(word);
    std::istringstream in{input};
    std::ostringstream out;
    Console console{in, out, out};
    const int status = run_program(arguments, console);
    output = out.str();
    return status;
  }

  std::string output;

 private:
  fs::path original_directory_ = fs::current_path();
  fs::path directory_ =
      fs::temp_directory_path() / ("reliquary_" + std::to_string(std::random_device{}()));
};

TEST_F(Program, UsageErrorNamesTheCause) {
  write_mod("m", "", "Gem: {is: Item}");
  write_file("m.zip", "");
  write_file("a.txt", "");
  const std::pair<std::string, std::string> cases[] = {
      {"", "Usage"},
      {"chekc", "did you mean `check`?"},
      {"check nowhere", "no file or directory `nowhere`"},
      {"check m --mods nowhere", "no directory `nowhere`"},
      {"check m --format xml", "`xml` is not one of text, json, sarif, github"},
      {"check m --fxi", "`check` has no option `--fxi`; did you mean `--fix`?"},
      {"check m --mods", "`--mods` needs a value"},
      {"check --format json --format=text", "`--format` is given twice"},
      {"check m.zip", "is an archive"},
      {"test a.txt", "neither a directory nor"},
      {"show m/ Gem", "the object's name comes first"},
      {"show", "OBJECT"},
      {"show Gme m", "Gem"},
      {"show Gem m --apply Gem", "neither a patch nor a Tech"},
      {"new My-Mod", "try `my_mod`"},
      {"new engine", "try `my_engine`"},
      {"new m", "overwrites nothing"},
      {"play m --record m/a.yaml", "overwrites nothing"}};
  for (const auto& [command_line, cause] : cases) {
    EXPECT_EQ(run(command_line), exit_usage_error) << command_line;
    EXPECT_OUTPUT_CONTAINS(cause);
  }
  EXPECT_EQ(read_file("m/a.yaml"), "Gem: {is: Item}");
}

TEST_F(Program, HelpIncludesExample) {
  for (const std::string command : {"check", "test", "play", "show", "new", "explain", "diff",
                                    "graph", "doc", "schema", "lsp"}) {
    EXPECT_EQ(run(command + " --help"), exit_success);
    EXPECT_OUTPUT_CONTAINS("Example:\n  reliquary " + command);
    EXPECT_EQ(run("help " + command), exit_success);
    EXPECT_OUTPUT_CONTAINS("Usage: reliquary " + command);
  }
}

TEST_F(Program, NewModPassesCheckAndTest) {
  for (const std::string directory : {"deep/my_mod/", "null"}) {
    EXPECT_EQ(run("new " + directory), exit_success) << output;
    EXPECT_EQ(run("check --deny-warnings " + directory), exit_success) << output;
    EXPECT_EQ(run("test " + directory), exit_success);
    EXPECT_OUTPUT_CONTAINS("1 passed, 0 failed.");
  }
}

TEST_F(Program, DeniesWarningsOnRequest) {
  write_mod("m", "", "Gem: {is: Item, icon: gem.png}");
  EXPECT_EQ(run("check"), exit_success);
  EXPECT_OUTPUT_CONTAINS("Found 0 errors and 1 warning.");
  EXPECT_EQ(run("check --deny-warnings"), exit_failure);
}

TEST_F(Program, FixEditsOnlyRequestedModsAndKeepsLayout) {
  const std::string base = "Relic: {is: Item, aliases: [Old]}\nChip: {is: Old}\n";
  write_mod("base", "", base);
  write_mod("m", "requires: [base]", "\xef\xbb\xbf# é\r\nA: {is:   Old}  # Old\r\nB: {is: Old}");
  EXPECT_EQ(run("check m"), exit_success);
  EXPECT_OUTPUT_CONTAINS("`--fix` may fix 2.");
  EXPECT_EQ(run("check m/mod.yaml --fix --deny-warnings"), exit_success) << output;
  EXPECT_OUTPUT_CONTAINS("Fixed 2 problems.");
  EXPECT_EQ(read_file("m/a.yaml"), "\xef\xbb\xbf# é\r\nA: {is:   Relic}  # Old\r\nB: {is: Relic}");
  EXPECT_EQ(read_file("base/a.yaml"), base);
}

TEST_F(Program, AmbiguousAndOverlappingFixesAreNotSelected) {
  write_mod("m", "", "Gem: {is: Item}");
  const auto make_fix = [](std::uint32_t begin, std::uint32_t end, bool is_unambiguous) {
    Diagnostic diagnostic;
    diagnostic.fix = Fix{"",
                         {{{.file = "m/a.yaml", .begin = begin, .end = end, .excerpt = {}}, "X"}},
                         is_unambiguous};
    return diagnostic;
  };
  const std::vector fixes{make_fix(0, 3, true), make_fix(2, 4, true), make_fix(10, 14, false)};
  const LoadResult loaded = load({"m"});
  EXPECT_EQ(select_fixes(loaded.graph(), fixes), std::vector{fixes.data()});
}

TEST_F(Program, FileThatChangedAfterPlanningIsNotFixed) {
  write_mod("m", "", "Gem: {is: item}");
  const FixedFiles files = plan_fixes({{"m"}}, {});
  EXPECT_EQ(files.at("m/a.yaml").new_text, "Gem: {is: Item}");
  write_file("m/a.yaml", "Gem: {is: item} # edited");
  EXPECT_EQ(write_fixes(files).errors.size(), 1U);
  EXPECT_EQ(read_file("m/a.yaml"), "Gem: {is: item} # edited");
}

TEST_F(Program, FixSkipsTextUnderAnchors) {
  const std::string anchored =
      "Ruby: {is: Item, aliases: [Jewel]}\nEntry: {is: InventoryItem, item: &j Jewel, name: *j}\n"
      "A: &a {is: Jewel}\nB: {<<: *a}\nC: {is: &i item, name: *i}\n";
  write_mod("m", "", anchored + "D: {is: unit}");
  EXPECT_EQ(run("check m --fix"), exit_failure);
  EXPECT_EQ(read_file("m/a.yaml"), anchored + "D: {is: Unit}");
}

TEST_F(Program, FixThatAddsAnErrorIsSkippedAlone) {
  write_mod("m", "", "A: {is: item}\nB: {is: Item, value: 1, Value: 2}\nC: {is: unit}");
  EXPECT_EQ(run("check m --fix"), exit_failure);
  EXPECT_EQ(read_file("m/a.yaml"),
            "A: {is: Item}\nB: {is: Item, value: 1, Value: 2}\nC: {is: Unit}");
}

TEST_F(Program, FixFollowsUpOnErrorsThatItUncovers) {
  write_mod("m", "", "A: {is: item, Value: 2}");
  EXPECT_EQ(run("check m --fix"), exit_success) << output;
  EXPECT_EQ(read_file("m/a.yaml"), "A: {is: Item, value: 2}");
}

TEST_F(Program, FixKeepsNameThatSiblingFileDeclares) {
  write_file("m/base.yaml", "unit: {is: Unit}");
  write_file("m/knight.yaml", "Knight: {is: unit}\nGem: {is: item}");
  EXPECT_EQ(run("check ./m/knight.yaml --fix"), exit_failure);
  EXPECT_EQ(read_file("m/knight.yaml"), "Knight: {is: unit}\nGem: {is: Item}");
}

TEST_F(Program, EveryCommandLoadsTheWholeModOfAPath) {
  write_mod("base", "", "unit: {is: Unit}");
  write_mod("m", "requires: [base]", "Squire: {is: unit}");
  write_file("m/units/knight.yaml", "Knight: {is: Squire}");
  write_file("m/units/a.scenario", "spawn k Knight");
  write_file("m/README.md", "");
  for (const std::string command : {"check --fix", "test", "play", "show Knight", "graph", "schema",
                                    "doc --out site", "diff m"}) {
    for (const char* path :
         {"m/units/knight.yaml", "m/units", "m/mod.yaml", "m/units/a.scenario", "m/README.md"}) {
      EXPECT_EQ(run(command + ' ' + path), exit_success) << command << ' ' << path << '\n'
                                                         << output;
    }
  }
  EXPECT_EQ(run("check m/a.yaml m/units/knight.yaml m/mod.yaml"), exit_success);
  EXPECT_EQ(output, "Checked 1 mod: no problems.\n");
  fs::current_path("m/units");
  EXPECT_EQ(run("check"), exit_success) << output;
  EXPECT_EQ(run("test knight.yaml"), exit_success);
  EXPECT_OUTPUT_CONTAINS("1 passed, 0 failed.");
}

TEST_F(Program, SarifRulesHaveDescriptions) {
  write_mod("m", "", "Gem: {name: x}");
  EXPECT_EQ(run("check m --format sarif"), exit_failure);
  const nlohmann::json rule =
      nlohmann::json::parse(output)["runs"][0]["tool"]["driver"]["rules"][0];
  EXPECT_EQ(rule.at("id"), "missing-parent");
  EXPECT_EQ(rule.at("shortDescription").at("text"), "An object has neither `is` nor `patch`.");
  EXPECT_TRUE(
      rule.at("fullDescription").at("text").get<std::string>().starts_with("An object has"));
}

TEST_F(Program, FixesTheOtherFilesIfOneCannotBeWritten) {
  write_mod("m", "", "A: {is: Old}");
  write_file("m/b.yaml", "B: {is: Old}\nGem: {is: Item, aliases: [Old]}");
  fs::permissions("m/a.yaml", fs::perms::owner_read);
  EXPECT_EQ(run("check m --fix"), exit_usage_error);
  EXPECT_OUTPUT_CONTAINS("Fixed 1 problem.");
  EXPECT_OUTPUT_CONTAINS("m/a.yaml:1:9");
  EXPECT_OUTPUT_CONTAINS("cannot write `m/a.yaml`");
  EXPECT_EQ(read_file("m/a.yaml"), "A: {is: Old}");
}

TEST_F(Program, TestsEachModInSeparateWorld) {
  write_mod("far/base", "", "Gem: {is: Item}");
  write_file("far/base/s.scenario", "expect value 0 Gem value 1");
  write_mod("all/dear", "requires: [base]\nincompatible: [free]", "P: {patch: Gem, value: 9}");
  write_file("all/dear/deep/s.SCENARIO", "expect value 0 Gem value 9");
  write_file("all/dear/.hidden/s.scenario", "nonsense");
  write_mod("all/free", "requires: [base]", "P: {patch: Gem, value: 0}");
  write_file("all/free/s.scenario", "expect value 0 Gem value 0");
  write_file("all/stray.scenario", "nonsense");
  EXPECT_EQ(run("test all far/base"), exit_success);
  EXPECT_OUTPUT_CONTAINS("3 passed, 0 failed.");
  EXPECT_OUTPUT_CONTAINS("all/stray.scenario is not run, because it is in no mod's ");
  EXPECT_EQ(run("test all --mods far"), exit_success);
  EXPECT_OUTPUT_CONTAINS("2 passed, 0 failed.");
  EXPECT_EQ(run("test all/dear/deep/s.SCENARIO --mods far"), exit_success);
  EXPECT_EQ(output, "ok   all/dear/deep/s.SCENARIO\n1 passed, 0 failed.\n");
  EXPECT_EQ(run("test all"), exit_failure);
  EXPECT_OUTPUT_CONTAINS("2 mods did not load");
}

TEST_F(Program, TestLoadsDependenciesAndRejectsDuplicates) {
  write_mod("all/base", "", "Gem: {is: Item}");
  write_mod("all/middle", "requires: [base]", "P: {patch: Gem, value: 2}\nRuby: {is: Gem}");
  write_mod("all/other", "requires: [base]", "P: {patch: Gem, value: 3}");
  write_mod("all/a_top", "requires: [middle]\nafter: [other]", "Rose: {is: Ruby}");
  write_file("all/a_top/s.scenario", "expect value 0 Rose value 2");
  EXPECT_EQ(run("test all"), exit_success) << output;
  EXPECT_OUTPUT_CONTAINS("1 passed, 0 failed.");
  write_mod("copy/base", "", "Gem: {is: Item}");
  EXPECT_EQ(run("test all copy"), exit_failure);
  EXPECT_OUTPUT_CONTAINS("two mods are named `base`");
}

TEST_F(Program, ContinuesAfterFailedScenario) {
  write_mod("m", "", "Gem: {is: Item}");
  write_file("m/a.scenario", "\nexpect ground Gem 1");
  write_file("m/b.scenario", "expect ground Gem 0");
  write_file("secret.txt", "password");
  fs::create_symlink("../secret.txt", "m/c.scenario");
  write_file("m/d.scenario.txt", "");
  EXPECT_EQ(run("test m"), exit_failure);
  EXPECT_OUTPUT_CONTAINS(
      "m/c.scenario is not run, because it is a link that leads outside its mod");
  EXPECT_OUTPUT_CONTAINS("m/d.scenario.txt is not run, because its name ends in `.txt`");
  EXPECT_OUTPUT_CONTAINS("m/a.scenario:2:19");
  EXPECT_OUTPUT_CONTAINS("1 passed, 1 failed.");
}

TEST_F(Program, ShowsExactValuesAndTheirHistory) {
  write_mod("m", "", R"(Box:
  fields: {big: {type: number, default: 9000000000000.000001}, far: {type: int, default: -inf},
           by: {type: map of int to bool, default: {1: yes}}, open: int}
  is: Entity
  name: "\e\"é"
Grow: {is: Tech, patches: [P: {patch: Box, big: {add: 1}}]}
)");
  EXPECT_EQ(run("show Box --format json --apply Grow --apply m.Grow"), exit_success);
  EXPECT_EQ(output, R"({"name": "m.Box", "parents": ["engine.Entity"], "members": {
  "name": "\u001b\"\u00e9",
  "description": "",
  "icon": null,
  "big": 9000000000002.000001,
  "far": "-inf",
  "by": {"1": true}
}}
)");
  EXPECT_EQ(run("show Box --why --apply Grow"), exit_success);
  EXPECT_OUTPUT_CONTAINS("    add 1 -> 9000000000001.000001  by Grow.P of m at m/a.yaml:6:44\n");
  EXPECT_EQ(output.find('\x1b'), std::string::npos);
}

TEST_F(Program, ShowsFormulasAndTheEffectiveScope) {
  write_mod("m", "", R"(Pace: {is: Stat}
Rush: {is: StatBonus, stat: Pace, add: 1 + base(Pace), player_wide: [Unit]}
Twice: {patch: Rush, add: {multiply: 2}}
)");
  EXPECT_EQ(run("show Rush --why"), exit_success);
  EXPECT_OUTPUT_CONTAINS("    multiply 2 -> (1 + base(m.Pace)) * 2  by Twice of m at");
  EXPECT_OUTPUT_CONTAINS("  scope: engine.Self  (built-in default)\n    in effect: engine.Owned\n");
  EXPECT_EQ(run("show Rush --format json"), exit_success);
  EXPECT_EQ(nlohmann::json::parse(output)["members"]["add"], "(1 + base(m.Pace)) * 2");
}

TEST_F(Program, ShowsWhatAPatchChanges) {
  write_mod(
      "m", "",
      "Gem: {is: Item}\nA: {patch: Gem, value: {multiply: 3}}\nB: {patch: A, value: {add: 1}}");
  EXPECT_EQ(run("show A"), exit_success);
  EXPECT_EQ(output, R"(m.A is engine.Patch, and patches m.Gem
  value:
    multiply 3  by A of m at m/a.yaml:2:17
    add 1, making the step above `multiply 4`  by B of m at m/a.yaml:3:15
)");
  EXPECT_EQ(run("show A --format json"), exit_success);
  EXPECT_OUTPUT_CONTAINS(
      "\"patches\": \"m.Gem\", \"changes\": {\n  \"value\": [{\"operator\": \"multiply\"");
}

TEST_F(Program, PlayReportsDestroyedEntities) {
  ASSERT_EQ(run("new m"), exit_success);
  EXPECT_EQ(run("play m",
                "spawn a Collector\nspawn g Gem\npickup a g\ndrop a g\ndrop a Gem\nadvance 1.5"),
            exit_success);
  EXPECT_OUTPUT_CONTAINS("`g` was a pile, which is gone once picked up; name the type, `Gem`");
  EXPECT_OUTPUT_CONTAINS(
      "  a: boni: none\n  player 0 has 0 Gold\n> advance 1.5\n  the clock reads 1.5 s\n");
}

TEST_F(Program, PlayReportsReboundLabel) {
  ASSERT_EQ(run("new m"), exit_success);
  EXPECT_EQ(run("play m", "spawn g Gem\nspawn g Gem\nlok g"), exit_failure);
  EXPECT_OUTPUT_CONTAINS("> spawn g Gem\n  g: 1 Gem on the ground\n> lok g");
  EXPECT_OUTPUT_CONTAINS("did you mean `look`?");
  EXPECT_EQ(run("play m", "spawn a Collector\ndrop a a"), exit_success);
  EXPECT_OUTPUT_CONTAINS("refused invalid: `a` is no unique item");
}

TEST_F(Program, PlaysAndRecordsAScenarioThatPasses) {
  ASSERT_EQ(run("new m"), exit_success);
  EXPECT_EQ(run("play m --record m/played.scenario",
                "# go\r\nspawn a Collector\r\ngive a Gem count=3\nnonsense\nlook a\n"
                "give a Gem -> moved 1\nexpect slots a 1\nexpect slots a 2\nquit\ndestroy a"),
            exit_failure);
  EXPECT_OUTPUT_CONTAINS("moved 2 full: ");
  EXPECT_OUTPUT_CONTAINS("<input>:4:1");
  EXPECT_OUTPUT_CONTAINS("    Collector.Pouch (2/2 slots): [1-2] 1 Gem each\n");
  EXPECT_EQ(read_file("m/played.scenario"),
            "# go\nspawn a Collector\ngive a Gem count=3 -> moved 2 full\n"
            "give a Gem -> refused full\nexpect slots a 2\n");
  EXPECT_EQ(run("test m"), exit_success) << output;
}

std::string format_sample(void (*format)(std::ostream&, std::span<const Diagnostic>)) {
  const Location at{.file = "my mod/é,:.yaml",
                    .line = 2,
                    .column = 3,
                    .end_line = 2,
                    .end_column = 5,
                    .excerpt = {}};
  const Diagnostic diagnostic{
      Severity::warning,          "c", "{0} [a](b) 5%\n::stop", at, "l", {{"n", at}},
      Fix{"t", {{at, "r"}}, true}};
  std::ostringstream out;
  format(out, {&diagnostic, 1});
  return out.str();
}

TEST(Formats, EscapeModText) {
  EXPECT_EQ(format_sample(write_github),
            "::warning file=my mod/é%2C%3A.yaml,line=2,endLine=2,col=3,endColumn=5,title=c::"
            "{0} [a](b) 5%25\\n::stop%0Al%0Anote: n (my mod/é,:.yaml:2)\n");
  std::string output = format_sample(write_sarif);
  EXPECT_OUTPUT_CONTAINS(R"("message": {"text": "{{0}} [a] (b) 5%\\n::stop\nl\nnote: n)");
  EXPECT_OUTPUT_CONTAINS(R"({"uri": "my%20mod/%C3%A9%2C%3A.yaml"})");
  EXPECT_EQ(to_json_string("\xc2\x9b\x7f"), R"("\u009b\u007f")");
  output = format_sample(write_json);
  EXPECT_OUTPUT_CONTAINS(
      R"({"severity": "warning", "code": "c", "message": "{0} [a](b) 5%\n::stop", )"
      R"("file": "my mod/é,:.yaml", "line": 2, "column": 3,)");
}

}  // namespace
}  // namespace reliquary::tools::cli
