#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "lsp/workspace/buffers.hpp"
#include "sample_mods.hpp"
#include "support/heap.hpp"

namespace reliquary::test {
namespace {

void notify_file_changed(Client& client, const std::string& path) {
  client.notify("workspace/didChangeWatchedFiles",
                {{"changes", Json::array({{{"uri", Client::get_uri(path)}, {"type", 2}}})}});
}

TEST(Diagnostics, ArePublishedAndClearedInAffectedFiles) {
  Client client{make_sample_mods()};
  EXPECT_EQ(client.format_diagnostics(), Lines{});
  std::string monk = client.get_text("base/monk.yaml");
  client.set_text("base/monk.yaml", monk.replace(monk.find("Hands"), 5, "Sack"));
  EXPECT_EQ(client.format_diagnostics(), Lines{"big/more.yaml:1 base.Monk.Hands unknown-name"});
  client.set_text("big/more.yaml", "");
  EXPECT_EQ(client.format_diagnostics(), Lines{"base/carry.scenario:2 Monk.Hands scenario-name"});
  client.close_file("base/monk.yaml");
  EXPECT_EQ(client.format_diagnostics(), Lines{});
}

TEST(Diagnostics, CoverLintsManifestsAndNyan) {
  Client client{make_sample_mods()};
  client.set_text("big/new/a.yaml", "Cup: {is: Item, icon: cup.png}\n");
  EXPECT_EQ(client.format_diagnostics(), Lines{"big/new/a.yaml:1 cup.png missing-file"});
  EXPECT_EQ(client.diagnostics[Client::get_uri("big/new/a.yaml")][0]["severity"], 2);
  client.write_file("big/new/cup.png", "png");
  notify_file_changed(client, "big/new/cup.png");
  client.set_text("big/extra.nyan", "Prior(Monc):\n    pass\n");
  EXPECT_EQ(client.format_diagnostics(), Lines{"big/extra.nyan:1 Monc unknown-name"});
  client.set_text("big/mod.yaml", "name: big\nrequires: [bsae]\n");
  EXPECT_EQ(client.format_diagnostics(), Lines{"big/mod.yaml:2 bsae missing-mod"});
}

TEST(Diagnostics, FollowWatchedFileEvents) {
  Client client{make_sample_mods()};
  client.write_file("third/mod.yaml", "name: third\n");
  client.write_file("third/a b é.yaml",
                    "\xef\xbb\xbf"
                    "A: {doc: 😀, is: Itme}\r\n");
  notify_file_changed(client, "third");
  EXPECT_EQ(client.diagnostics.at("file:///w/third/a%20b%20%C3%A9.yaml")[0]["range"].dump(),
            R"({"end":{"character":21,"line":0},"start":{"character":17,"line":0}})");
  client.write_file("third/mod.yaml", "");
  client.write_file("third/a b é.yaml", "");
  notify_file_changed(client, "third");
  EXPECT_EQ(client.format_diagnostics(), Lines{});
}

TEST(Diagnostics, PreserveClientUriEncoding) {
  Client client{make_sample_mods()};
  const std::string uri = "file:///w/big/%6dore.yaml";
  client.notify("textDocument/didOpen",
                {{"textDocument", {{"uri", uri}, {"version", 1}, {"text", "A: {is: Itme}"}}}});
  EXPECT_EQ(client.diagnostics.at(uri).size(), 1U);
}

TEST(Diagnostics, LoadModOfFileOutsideWorkspace) {
  Client client{make_sample_mods(), Json::object(), "file:///elsewhere"};
  client.set_text("big/more.yaml", "A: {is: Monk}\nB: {is: Monc}\n");
  EXPECT_EQ(client.format_diagnostics(), Lines{"big/more.yaml:2 Monc unknown-name"});
}

TEST(Diagnostics, LoadWholeModAroundObjectFileNamedLikeManifest) {
  const Files files{{"m/mod.yaml", "name: m\n"},
                    {"m/a.yaml", "A: {is: Item}\n"},
                    {"m/parts/mod.yaml", "B: {is: A}\n"}};
  for (const char* root : {"file:///w", "file:///w/m/parts", "file:///elsewhere"}) {
    Client client{files, Json::object(), root};
    client.set_text("m/parts/c.yaml", "C: {is: B}\nD: {is: Itme}\n");
    EXPECT_EQ(client.format_diagnostics(), Lines{"m/parts/c.yaml:2 Itme unknown-name"}) << root;
  }
}

TEST(Diagnostics, LoadModThatEnclosesWorkspaceFolder) {
  const Client client{{{"m/mod.yaml", "name: m\n"}, {"m/parts/a.yaml", "A: {is: Itme}\n"}},
                      Json::object(),
                      "file:///w/m/parts"};
  EXPECT_EQ(client.format_diagnostics(), Lines{"m/parts/a.yaml:1 Itme unknown-name"});
}

TEST(Diagnostics, FollowWorkspaceFolders) {
  Client client{
      {{"m/mod.yaml", "name: m\n"}, {"m/a.yaml", "A: {is: Itme}"}}, Json::object(), "file:///x"};
  const Json workspace_folder = Json::array({{{"uri", "file:///w"}}});
  const std::string method = "workspace/didChangeWorkspaceFolders";
  client.notify(method, {{"event", {{"added", workspace_folder}, {"removed", Json::array()}}}});
  EXPECT_EQ(client.format_diagnostics().size(), 1U);
  client.notify(method, {{"event", {{"added", Json::array()}, {"removed", workspace_folder}}}});
  EXPECT_EQ(client.format_diagnostics(), Lines{});
}

TEST(Diagnostics, LoadWorkspaceWithoutManifestAsMod) {
  Client client{{{"a.yaml", "A: {is: Item}\n"}}};
  client.set_text("sub/b.yaml", "B: {is: A}\nC: {is: Nothing}\n");
  EXPECT_EQ(client.format_diagnostics(), Lines{"sub/b.yaml:2 Nothing unknown-name"});
}

TEST(Diagnostics, LoadSiblingDirectoryWithoutManifest) {
  Client client{make_sample_mods()};
  client.set_text("bare/deep/a.yaml", "A: {is: Item}\n");
  client.set_text("bare/b.yaml", "B: {is: A}\nC: {is: Itme}\n");
  EXPECT_EQ(client.format_diagnostics(), Lines{"bare/b.yaml:2 Itme unknown-name"});
}

TEST(Diagnostics, IgnoreUnrelatedYaml) {
  Client client{{{"mods/m/mod.yaml", "name: m\n"}}};
  for (const char* path :
       {"ci/a.yaml", "a.yaml", "mods/a.yaml", "mods/.ci/a.yaml", "mods/m/.a.yaml"}) {
    client.set_text(path, "steps:\n  $\nimage: [");
    EXPECT_EQ(client.format_diagnostics(), Lines{}) << path;
    EXPECT_TRUE(client.get_completion_labels().empty()) << path;
  }
}

TEST(Diagnostics, UseRelatedInformationIfSupported) {
  Client plain_client{make_sample_mods()};
  Client related_client{
      make_sample_mods(),
      Json::parse(R"({"textDocument": {"publishDiagnostics": {"relatedInformation": true}}})")};
  const auto get_first_diagnostic = [](Client& client) {
    client.set_text("big/new.yaml", "Abbot: {is: Item}");
    return client.diagnostics[Client::get_uri("big/new.yaml")].at(0);
  };
  EXPECT_TRUE(
      get_first_diagnostic(plain_client)["message"].get<std::string>().ends_with(" (more.yaml:2)"));
  EXPECT_EQ(related_client.format_location(
                get_first_diagnostic(related_client)["relatedInformation"][0]["location"]),
            "big/more.yaml:2 Abbot");
}

TEST(Diagnostics, LoadIncompatibleModsSeparately) {
  Files files = make_sample_mods();
  files["tiny/mod.yaml"] = "name: tiny\nrequires: [base]\nincompatible: [big]\n";
  Client client{files};
  client.set_text("base/new.yaml", "A: {is: Itme}\n");
  EXPECT_EQ(client.format_diagnostics(), Lines{"base/new.yaml:1 Itme unknown-name"});
}

TEST(Diagnostics, ReportOmittedCount) {
  Client client{make_sample_mods()};
  std::string text;
  for (int n = 0; n < 510; ++n) text += "A" + std::to_string(n) + ": {is: Item, value: x}\n";
  client.set_text("big/new.yaml", text);
  EXPECT_EQ(client.diagnostics[Client::get_uri("big/new.yaml")].back()["message"],
            "10 more are not shown; `reliquary check` lists all");
}

TEST(Diagnostics, UseBufferOpenedThroughSymlink) {
  namespace fs = std::filesystem;
  const fs::path root_directory =
      fs::path{testing::TempDir()} / ("lsp" + std::to_string(std::random_device{}()));
  fs::create_directories(root_directory / "real/m");
  fs::create_directory_symlink("real", root_directory / "link");
  std::ofstream{root_directory / "real/m/mod.yaml"} << "name: m\n";
  std::ofstream{root_directory / "real/m/a.yaml"} << "A: {is: Item}\n";
  const std::string uri = "file://" + (root_directory / "link/m/a.yaml").string();
  const Json root{{"capabilities", Json::object()},
                  {"rootUri", "file://" + (root_directory / "real").string()}};
  const Json file{{"textDocument", {{"uri", uri}, {"version", 1}, {"text", "A: {is: Itme}"}}}};
  std::istringstream input{
      frame_message(
          Json{{"jsonrpc", "2.0"}, {"id", 1}, {"method", "initialize"}, {"params", root}}.dump()) +
      frame_message(
          Json{{"jsonrpc", "2.0"}, {"method", "textDocument/didOpen"}, {"params", file}}.dump())};
  std::ostringstream output;
  lsp::serve(input, output);
  fs::remove_all(root_directory);
  const std::vector<Json> messages = parse_messages(output.str());
  ASSERT_EQ(messages.size(), 2U);
  EXPECT_EQ(messages[1]["params"]["uri"], uri);
  EXPECT_EQ(messages[1]["params"]["diagnostics"].size(), 1U);
}

TEST(QuickFix, CorrectsTypo) {
  Client client{make_sample_mods()};
  client.set_text("big/new.yaml", "A: {is: Itme}\nB: {doc: 😀, is: Item, $valeu: 2}\n");
  const Json context{{"diagnostics", Json::array()}};
  const Json actions = client.request_at_cursor("codeAction", {{"context", context}})["result"];
  ASSERT_EQ(actions.size(), 1U);
  client.apply_edit(actions[0]["edit"]);
  EXPECT_EQ(client.get_text("big/new.yaml"), "A: {is: Itme}\nB: {doc: 😀, is: Item, value: 2}\n");
}

TEST(QuickFix, FiltersByHierarchicalKind) {
  Client client{make_sample_mods()};
  client.set_text("big/new.yaml", "A: {is: $Itme}");
  const std::vector<std::pair<std::string, std::size_t>> cases{
      {"null", 1}, {R"([""])", 1},         {R"(["quickfix"])", 1}, {R"(["refactor", ""])", 1},
      {"[]", 0},   {R"(["refactor"])", 0}, {R"(["quick"])", 0},    {R"(["quickfix.name"])", 0}};
  for (const auto& [only, action_count] : cases) {
    const Json response =
        client.request_at_cursor("codeAction", {{"context", {{"only", Json::parse(only)}}}});
    EXPECT_EQ(response.at("result").size(), action_count) << only;
  }
}

TEST(QuickFix, IsNotPreferredUnderAnchor) {
  Client client{make_sample_mods()};
  const auto is_preferred = [&](const std::string& text) {
    client.set_text("big/new.yaml", text);
    return client.request_at_cursor("codeAction", {{"context", Json::object()}})["result"].at(
        0)["isPreferred"];
  };
  EXPECT_EQ(is_preferred("A: {is: $item}\n"), true);
  EXPECT_EQ(is_preferred("A: &a {is: $item}\nB: *a\n"), false);
}

TEST(QuickFix, RereadsClosedFile) {
  Client client{make_sample_mods()};
  client.write_file("big/new.yaml", "A: {is: Itme}");
  client.set_text("big/new.yaml", "A: {is: $Itme}");
  client.close_file("big/new.yaml");
  client.write_file("big/new.yaml", "Longer: {is: Itme}");
  client.apply_edit(
      client.request_at_cursor("codeAction", {{"context", Json::object()}})["result"].at(
          0)["edit"]);
  EXPECT_EQ(client.get_text("big/new.yaml"), "Longer: {is: Item}");
}

TEST(Buffers, ParseEachVersionOnceOnDemand) {
  lsp::workspace::Buffers buffers{memory_files({})};
  buffers.set_buffer("/a.yaml", {"A: 1"});
  EXPECT_EQ(buffers.find_buffer("/a.yaml")->tree, nullptr);
  const auto tree = buffers.get_tree("/a.yaml");
  EXPECT_EQ(buffers.get_tree("/a.yaml"), tree);
  buffers.set_buffer("/a.yaml", {"B: 2"});
  EXPECT_EQ(buffers.get_tree("/a.yaml")->text, "B: 2");
}

TEST(QuickFix, IsCommandWithoutLiteralSupport) {
  Client client{make_sample_mods(), {{"workspace", {{"applyEdit", true}}}}};
  client.set_text("big/new.yaml", "A: {is: $Itme}");
  const Json command =
      client.request_at_cursor("codeAction", {{"context", Json::object()}})["result"].at(0);
  EXPECT_TRUE(client.request("workspace/executeCommand", command).contains("result"));
  ASSERT_EQ(client.other_messages.at(0)["method"], "workspace/applyEdit");
  client.apply_edit(client.other_messages[0]["params"]["edit"]);
  EXPECT_EQ(client.get_text("big/new.yaml"), "A: {is: Item}");
}

TEST(MutatedText, GetsResponseToEveryRequest) {
  const std::vector<std::string> fragments{"{",  "}",  "[", "]",  ":",  ": ", "- ",  "\n",
                                           "\r", "\t", "'", "\"", "#",  "|",  "&a ", "*a",
                                           "(",  "<",  "=", ".",  "😀", ", "};
  std::mt19937 random{1};
  Client client{make_sample_mods()};
  const Json extra{{"newName", "Other"}, {"context", {{"includeDeclaration", true}}}};
  for (const auto& [path, valid_text] : make_sample_mods()) {
    for (int round = 0; round < 25; ++round) {
      std::string text = valid_text;
      for (int edit = 0; edit < round % 4; ++edit) {
        const std::size_t offset = random() % (text.size() + 1);
        const std::size_t length = random() % 6;
        text.replace(offset, length, fragments[random() % fragments.size()]);
      }
      client.set_text(path, text.insert(random() % (text.size() + 1), "$"));
      for (const char* method : {"completion", "hover", "definition", "references",
                                 "documentSymbol", "codeAction", "rename"}) {
        Json response = client.request_at_cursor(method, extra);
        ASSERT_TRUE(response.contains("result") || response["error"]["code"] == -32803)
            << method << response << text;
      }
    }
    client.close_file(path);
  }
  for (const Json& message : client.other_messages)
    EXPECT_NE(message["params"]["type"], 1) << message;
  EXPECT_EQ(client.format_diagnostics(), Lines{});
}

TEST(Memory, IsBoundedOverManyEdits) {
  Client client{make_sample_mods()};
  const auto edit = [&](int first, int last) {
    for (int n = first; n < last; ++n) {
      client.set_text("big/new.yaml",
                      "Name" + std::to_string(n) + (n % 2 ? ": {is: Item}" : ": {is: ["));
    }
  };
  const HeapMeter meter;
  edit(1000, 1020);
  const std::int64_t initial_bytes = meter.get_live_bytes();
  edit(1020, 1520);
  EXPECT_LT(meter.get_live_bytes() - initial_bytes, 2000);
}

}  // namespace
}  // namespace reliquary::test
