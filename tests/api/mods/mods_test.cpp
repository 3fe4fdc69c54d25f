#include <algorithm>
#include <reliquary/builtin.hpp>
#include <reliquary/mods.hpp>
#include <thread>

#include "api/mods/helpers.hpp"

namespace reliquary::test {
namespace {

using Files = std::map<std::string, std::string>;

LoadResult load_at(const std::vector<std::string>& paths, const Files& files,
                   std::vector<std::string> search_paths = {}) {
  return load(paths, {.mod_search_paths = std::move(search_paths), .files = memory_files(files)});
}

// Returns the directories of the mods in load order, with `+` after one that was only required.
std::string format_load_order(const LoadResult& loaded) {
  std::string text;
  for (const Mod& mod : require_graph(loaded).mods().subspan(1))
    text += mod.directory + (mod.requested ? " " : "+ ");
  return text;
}

TEST(Mods, LoadAfterDependenciesThenByName) {
  const Files files{{"a/mod.yaml", "name: a\nafter: [c, absent]"},
                    {"b/mod.yaml", "name: b\nrequires: [d, engine]"},
                    {"c/MOD.YML", "name: c"},
                    {"d/mod.yaml", "name: d\nrequires:\n"}};
  EXPECT_EQ(format_load_order(load_at({"."}, files)), "c a d b ");
  EXPECT_EQ(format_load_order(load_at({"d/", "b", "./a", "c/MOD.YML", "a"}, files)), "c a d b ");
  EXPECT_EQ(format_load_order(load_at({"a", "b"}, files)), "a d+ b ");
}

TEST(Mods, OnlyDependenciesAreTakenFromSearchPaths) {
  Files files{{"w/a/mod.yaml", "name: a\nrequires: b"},
              {"w/broken/mod.yaml", "name: ["},
              {"w/other/mod.yaml", "name: other"},
              {"w/other/x.yaml", "?!"},
              {"lib/bee/mod.yaml", "name: b\nrequires: [c]"},
              {"lib/c/x.yaml", ""}};
  EXPECT_EQ(summarize_diagnostics(load_at({"w/a"}, files)), "w/a/mod.yaml:2 missing-mod");
  EXPECT_EQ(format_load_order(load_at({"w/a"}, files, {"lib", "lib"})), "lib/c+ lib/bee+ w/a ");
  files["w/b/mod.yaml"] = "name: b";
  EXPECT_EQ(format_load_order(load_at({"w/a"}, files, {"lib"})), "w/b+ w/a ");
  files["w/b_copy/mod.yaml"] = "name: b";
  EXPECT_EQ(summarize_diagnostics(load_at({"w/a"}, files)), "w/b_copy/mod.yaml:1 duplicate-mod");
  EXPECT_EQ(format_load_order(load_at({"w/a"}, files, {"w/b_copy"})), "w/b_copy+ w/a ");
}

TEST(Mods, ManifestIsOptional) {
  const Files files{{"My Möd/sub/a.YML", "A: {is: Item}"},
                    {"My Möd/.git/b.yaml", "?!"},
                    {"My Möd/.c.yaml", "?!"},
                    {"New-Items.yaml", "B: {is: Item}"}};
  const Graph graph = require_graph(load_at({"My Möd", "New-Items.yaml"}, files));
  EXPECT_TRUE(graph.find_object("my_m_d.A"));
  EXPECT_TRUE(graph.find_object("new_items.B"));
}

TEST(Mods, SkippedFilesAreReported) {
  const Files files{{"a/mod.yaml", "name: a"},
                    {"a/x.yaml.txt", ""},
                    {"a/y.ymal", ""},
                    {"a/notes.txt", ""},
                    {"a/in/mod.yaml", "name: in"},
                    {"a/units/mod.yaml", "A: {is: Item}"},
                    {"deep/b/mod.yaml", "name: b"},
                    {"loose.yaml", ""},
                    {"art/x.png", ""}};
  EXPECT_EQ(summarize_diagnostics(load_at({"."}, files)),
            "a/in/mod.yaml:1 manifest, a/x.yaml.txt:1 ignored-file, a/y.ymal:1 ignored-file, "
            "deep:1 ignored-file, "
            "loose.yaml:1 ignored-file");
  EXPECT_EQ(summarize_diagnostics(load_at({"art", "art/x.png", "none"}, files)),
            "art:1 no-mod, art/x.png:1 unreadable, none:1 unreadable");
}

TEST(Mods, VersionsMeetConstraints) {
  const std::tuple<const char*, const char*, bool> cases[] = {
      {"1.10", ">=1.9", true},    {"1.9", ">=1.10", false},  {"1", "=1.0.0", true},
      {"1.0.1", "=1", false},     {"2", "<2", false},        {"1.9", "^1.2", true},
      {"2", "^1.2", false},       {"0.2.9", "^0.2.3", true}, {"0.3", "^0.2", false},
      {"0.0.4", "^0.0.3", false}, {"0.9", "^0", true},       {"1.5", " >= 1.2 , < 2", true}};
  for (const auto& [version, constraint, is_satisfied] : cases) {
    const LoadResult loaded =
        load_files({{"a/mod.yaml", "name: a\nversion: " + std::string{version}},
                    {"b/mod.yaml", "name: b\nrequires:\n  a: '" + std::string{constraint} + "'"}});
    EXPECT_EQ(summarize_diagnostics(loaded), is_satisfied ? "" : "b/mod.yaml:3 wrong-version")
        << version << " " << constraint;
  }
}

TEST(Mods, EachManifestErrorIsReportedOnce) {
  const std::pair<const char*, const char*> cases[] = {
      {"requires: [a]", "1 manifest"},
      {"name: My Mod\nrequires: [a]", "1 manifest"},
      {"name: engine\nrequires: [a]", "1 manifest"},
      {"name: b\nrequire: [a]", "2 manifest"},
      {"name: b\nrequires: [A]", "2 manifest"},
      {"name: b\nrequires: [a", "2 syntax"},
      {"name: b\nrequires:\n  a: >=1", "3 syntax"},
      {"name: b\nrequires: {a: 1.0}", "2 manifest"},
      {"name: b\nrequires: {a: '>1'}", "2 manifest"},
      {"name: b\nrequires: {a: '>=2, <1'}", "2 manifest"},
      {"name: b\nrequires: [ab]", "2 missing-mod"},
      {"name: b\nrequires: [a]\nversion: 1.2.3.4", "3 manifest"},
      {"name: b\nrequires: [a]\nname: c", "3 duplicate-key"},
      {"name: b\nrequires: [a]\nincompatible: [a]", "3 incompatible-mods"},
      {"name: b\nrequires: [a]\nafter: [b]", "3 mod-cycle"},
  };
  for (const auto& [manifest, expected] : cases) {
    const LoadResult loaded = load_files({{"a/mod.yaml", "name: a"},
                                          {"a/x.yaml", "A: {is: Item}"},
                                          {"b/mod.yaml", manifest},
                                          {"b/x.yaml", "B: {is: a.A}"}});
    EXPECT_EQ(summarize_diagnostics(loaded), "b/mod.yaml:" + std::string{expected}) << manifest;
  }
}

TEST(Mods, CycleIsReportedOnceWithItsEdges) {
  const LoadResult loaded = load_files({{"a/mod.yaml", "name: a\nrequires: [b]"},
                                        {"b/mod.yaml", "name: b\nafter: [c]"},
                                        {"c/mod.yaml", "name: c\nrequires: [a]"},
                                        {"d/mod.yaml", "name: d\nrequires: [a]"}});
  ASSERT_EQ(summarize_diagnostics(loaded), "a/mod.yaml:2 mod-cycle");
  EXPECT_EQ(loaded.diagnostics()[0].notes.size(), 2U);
  EXPECT_THROW(static_cast<void>(loaded.graph()), std::logic_error);
}

TEST(Mods, CacheReusesOnlyUnchangedFiles) {
  const auto cache = make_parse_cache();
  const auto load_value = [&](const char* value) {
    const Files files{{"m/a.yaml", "A: {is: Item}"},
                      {"m/b.yaml", "B: {is: A, value: " + std::string{value} + "}"}};
    return require_graph(load({"m"}, {.files = memory_files(files), .cache = cache}));
  };
  const Graph first = load_value("1");
  const Graph second = load_value("2");
  const auto get_text_address = [](const Graph& graph) {
    return static_cast<const void*>(
        graph.file(graph.span(graph.find_object("m.A")).file).text.data());
  };
  EXPECT_EQ(get_text_address(first), get_text_address(second));
  EXPECT_EQ(second.value(second.find_object("m.B"), builtin::member::item_value).as_int(), 2);
}

TEST(Mods, ProgressIsReportedOnCallingThread) {
  Files files;
  for (int i = 0; i < 50; ++i) files["m/" + std::to_string(i) + ".yaml"] = "";
  std::vector<std::size_t> counts;
  const auto progress = [&, caller = std::this_thread::get_id()](std::size_t count,
                                                                 std::size_t total) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    EXPECT_EQ(total, 50U);
    counts.push_back(count);
  };
  EXPECT_TRUE(load({"m"}, {.files = memory_files(files), .threads = 4, .progress = progress}));
  EXPECT_TRUE(std::ranges::is_sorted(counts));
  EXPECT_EQ(counts.back(), 50U);
}

TEST(Mods, NonLatinNamesStayDistinct) {
  const Files files{{"武器.yaml", "A: {is: Item}"},      {"防具.yaml", "A: {is: Item}"},
                    {"v2 武器/a.yaml", "A: {is: Item}"}, {"v2 防具/a.yaml", "A: {is: Item}"},
                    {"ä.yaml", "A: {is: Item}"},         {"ö.yaml", "A: {is: Item}"}};
  const Graph graph = require_graph(
      load_at({"武器.yaml", "防具.yaml", "v2 武器", "v2 防具", "ä.yaml", "ö.yaml"}, files));
  for (const char* name : {"u6b66u5668.A", "u9632u5177.A", "v2_u6b66u5668.A", "u00e4.A"}) {
    EXPECT_TRUE(graph.find_object(name)) << name;
  }
}

TEST(Mods, JsonObjectsAndArchivesAreReported) {
  const Files files{{"a/mod.yaml", "name: a"},
                    {"a/objects.JSON", R"({"Opal": {"is": "Item"}})"},
                    {"a/patches.json", R"({"Dear": {"value": 2, "patch": "Opal"}})"},
                    {"a/sprites.json", R"({"frames": [1, 2]})"},
                    {"a/version.json", R"({"version": {"major": 1, "patch": 3}, "word": "is"})"},
                    {"a/broken.json", R"({"is" [)"},
                    {"a/values.json", R"({"a.Opal": {"is": ["engine.Item"]}})"},
                    {"a/sounds.zip", ""},
                    {"b/objects.json", R"({"Opal": {"is": "Item"}})"},
                    {"c.ZIP", ""},
                    {"package.json", "{}"}};
  const LoadResult loaded = load_at({"."}, files);
  EXPECT_TRUE(loaded);
  EXPECT_EQ(summarize_diagnostics(loaded),
            "a/objects.JSON:1 ignored-file, a/patches.json:1 ignored-file, "
            "b/objects.json:1 ignored-file, c.ZIP:1 ignored-file");
  EXPECT_EQ(summarize_diagnostics(load_at({"mods"}, {{"mods/c.zip", ""}})),
            "mods/c.zip:1 ignored-file");
}

TEST(Mods, LoneModThatIsTooDeepIsAnError) {
  const LoadResult loaded =
      load_at({"mods"}, {{"mods/x-1.0/x/mod.yaml", "name: x"}, {"mods/x-1.0/x/a.yaml", ""}});
  EXPECT_FALSE(loaded);
  ASSERT_EQ(summarize_diagnostics(loaded), "mods/x-1.0/x/mod.yaml:1 ignored-file");
  EXPECT_EQ(loaded.diagnostics()[0].message,
            "the mod `mods/x-1.0/x` is not read, because it is one directory too deep");
  EXPECT_EQ(summarize_diagnostics(
                load_at({"."}, {{"a/mod.yaml", "name: a"}, {"b/c/d/mod.yaml", "name: d"}})),
            "b/c/d/mod.yaml:1 ignored-file");
}

TEST(Mods, MissingDependencyNamesNestedOrArchivedCopy) {
  const LoadResult loaded = load_at({"a"}, {{"a/mod.yaml", "name: a\nrequires: [b, c]"},
                                            {"b-1.0/b/mod.yaml", "name: b"},
                                            {"C-2.zip", ""}});
  ASSERT_EQ(summarize_diagnostics(loaded), "a/mod.yaml:2 missing-mod, a/mod.yaml:2 missing-mod");
  EXPECT_TRUE(loaded.diagnostics()[0].label.contains("`b-1.0/b` is one directory too deep"));
  EXPECT_TRUE(loaded.diagnostics()[1].label.contains("`C-2.zip`"));
}

TEST(Mods, NestedManifestIsRecognizedInAnyStyle) {
  for (const char* text :
       {"{name: in}", "\"name\": in", "version: 1.0", "\xEF\xBB\xBF# c\r\nname:   in\r\n"}) {
    EXPECT_EQ(
        summarize_diagnostics(load_at({"a"}, {{"a/mod.yaml", "name: a"}, {"a/in/mod.yaml", text}})),
        "a/in/mod.yaml:1 manifest")
        << text;
  }
  EXPECT_TRUE(load_at({"a"}, {{"a/mod.yaml", "name: a"}, {"a/in/mod.yaml", "name: {is: Item}"}}));
}

TEST(Mods, EnclosingModIsTheNearestWithManifest) {
  const auto files = memory_files({{"m/mod.yaml", "name: m"},
                                   {"m/units/mod.yaml", "A: {is: Item}"},
                                   {"m/units/deep/a.yaml", ""},
                                   {"m/.github/ci.yaml", ""},
                                   {"m/.examples/e/mod.yaml", "name: e"},
                                   {"broken/mod.yaml", "name: ["},
                                   {"broken/a.yaml", ""},
                                   {"lone.yaml", ""}});
  for (const char* path :
       {"m", "m/", "m/mod.yaml", "m/units", "m/units/mod.yaml", "./m/units/deep/a.yaml"}) {
    EXPECT_EQ(find_enclosing_mod(path, *files), "m") << path;
  }
  EXPECT_EQ(find_enclosing_mod("broken/a.yaml", *files), "broken");
  for (const char* path : {".", "lone.yaml", "m/.github/ci.yaml", "m/.examples"}) {
    EXPECT_EQ(find_enclosing_mod(path, *files), std::nullopt) << path;
  }
}

}  // namespace
}  // namespace reliquary::test
