#include <gtest/gtest.h>

#include "lsp/protocol/framing.hpp"
#include "lsp/source/paths.hpp"
#include "lsp/source/positions.hpp"
#include "sample_mods.hpp"

namespace reliquary::test {
namespace {

std::string make_request(int id, const std::string& method, const std::string& params = "{}") {
  return frame_message(R"({"jsonrpc": "2.0", "id": )" + std::to_string(id) + R"(, "method": ")" +
                       method + R"(", "params": )" + params + "}");
}

std::string make_notification(const std::string& method, const std::string& params = "{}") {
  return frame_message(R"({"jsonrpc": "2.0", "method": ")" + method + R"(", "params": )" + params +
                       "}");
}

std::string make_initialize_request() {
  return make_request(1, "initialize", R"({"capabilities": {}})");
}
std::string make_symbol_request(int id) {
  return make_request(id, "workspace/symbol", R"({"query": ""})");
}

std::string make_did_open(const std::string& text) {
  return make_notification(
      "textDocument/didOpen",
      R"({"textDocument": {"uri": "file:///a.yaml", "version": 1, "text": ")" + text + "\"}}");
}

struct Session {
  explicit Session(const std::string& bytes,
                   std::shared_ptr<const FileSystem> files = memory_files({})) {
    std::istringstream input{bytes};
    std::ostringstream output;
    status = lsp::serve(input, output, {.files = std::move(files)});
    messages = parse_messages(output.str());
    for (Json entry : messages) {
      summary +=
          entry.contains("method") ? entry["method"].get<std::string>() : entry.at("id").dump();
      summary += entry.contains("error") ? ":" + entry["error"]["code"].dump() + " " : " ";
    }
  }

  int status;
  std::vector<Json> messages;
  std::string summary;  // response ids with their error codes, and the server's method names
};

TEST(Protocol, FollowsLifecycle) {
  const Session session{make_symbol_request(7) + make_did_open("x") + make_initialize_request() +
                        make_initialize_request() + make_request(2, "shutdown") +
                        make_symbol_request(3) + make_did_open("x") + make_notification("exit") +
                        make_symbol_request(4)};
  EXPECT_EQ(session.summary, "7:-32002 1 1:-32600 2 3:-32600 ");
  EXPECT_TRUE(session.messages[3].at("result").is_null());
  EXPECT_EQ(session.status, 0);
}

TEST(Protocol, ExitsWithFailureWithoutShutdown) {
  EXPECT_EQ(Session{make_initialize_request() + make_notification("exit")}.status, 1);
  EXPECT_EQ(Session{make_notification("exit") + make_initialize_request()}.summary, "");
  EXPECT_EQ(Session{make_initialize_request() + "Content-Length: 10\r\n\r\n{"}.status, 1);
}

TEST(Protocol, RejectsUnknownRequestsAndIgnoresUnknownNotifications) {
  EXPECT_EQ(
      Session{make_initialize_request() + make_request(2, "no/such") + make_request(3, "$/such") +
              make_notification("$/setTrace") + make_notification("textDocument/didSomething") +
              frame_message(R"({"id": "watch", "result": null})")}
          .summary,
      "1 2:-32601 3:-32601 ");
}

TEST(Protocol, CancelsQueuedRequest) {
  const std::string cancel = make_notification("$/cancelRequest", R"({"id": 3})");
  EXPECT_EQ(Session{make_initialize_request() + make_symbol_request(2) + make_symbol_request(3) +
                    make_symbol_request(4) + cancel}
                .summary,
            "1 2 3:-32800 4 ");
  EXPECT_EQ(Session{make_initialize_request() + cancel + make_symbol_request(3)}.summary, "1 3 ");
}

TEST(Protocol, RecoversFromInvalidMessage) {
  const std::string hover = R"({"textDocument": {"uri": "file:///a.yaml"}, "position": )";
  const std::size_t too_long = lsp::protocol::max_message_bytes + 1;
  std::string values = "[";
  for (int count = 0; count < 1'000'001; ++count) values += "0,";
  const std::vector<std::pair<std::string, std::string>> cases{
      {frame_message("{oops"), "null:-32700"},
      {frame_message(""), "null:-32700"},
      {frame_message("\"\xe2\x82"), "null:-32700"},
      {frame_message("[1e999]"), "null:-32700"},
      {frame_message(std::string(100'000, '[') + std::string(100'000, ']')), "null:-32700"},
      {frame_message(values + "0]"), "null:-32700"},
      {frame_message(std::string(too_long, ' ')), "null:-32700"},
      {"Content-Length: 999999999999\r\n\r\n{\n\n\"a\": 1\n\n}", "null:-32700"},
      {"Content-Length: 1\r\n\r\n{}", "null:-32700"},
      {"Content-Length: 999999999999999999999999\r\n\r\n{}", "null:-32700"},
      {"Content-Length: -2\r\n\r\n{}", "null:-32700"},
      {"Content-Type: text\r\n\r\n{}", "null:-32700"},
      {"Content-Type: a; charset=utf-16\r\n" + make_symbol_request(5), "null:-32700"},
      {frame_message("[]"), "null:-32600"},
      {frame_message(R"({"jsonrpc": "2.0", "id": 5})"), "5:-32600"},
      {frame_message(R"({"id": "a", "method": "shutdown"})"), "\"a\":-32600"},
      {frame_message(R"({"jsonrpc": "2.0", "id": [], "method": "shutdown"})"), "null:-32600"},
      {make_request(5, "textDocument/hover", "null"), "5:-32602"},
      {make_request(5, "textDocument/hover", hover + R"({"line": -1, "character": 0}})"),
       "5:-32602"},
      {make_notification("textDocument/didOpen", "3"), "window/showMessage"},
      {"content-type: a; charset=utf8\r\n" + make_symbol_request(5), "5"}};
  for (const auto& [bytes, expected_summary] : cases) {
    EXPECT_EQ(
        Session{make_initialize_request().append(bytes).append(make_symbol_request(9))}.summary,
        "1 " + expected_summary + " 9 ")
        << bytes.substr(0, 80);
  }
}

// Records a read past its content, which would block on a real pipe.
struct Pipe : std::stringbuf {
  using std::stringbuf::stringbuf;
  int_type underflow() override {
    has_blocked = has_blocked || gptr() == egptr();
    return std::stringbuf::underflow();
  }
  bool has_blocked = false;
};

TEST(Protocol, DoesNotBlockOnPartialMessage) {
  const std::string next = make_symbol_request(2);
  for (std::size_t cut = 0; cut < next.size(); ++cut) {
    std::ostringstream output;
    lsp::Server server{output, {.files = memory_files({})}};
    for (const std::string& bytes :
         {make_initialize_request() + "\r\n" + next.substr(0, cut), next.substr(cut)}) {
      Pipe pipe{bytes};
      std::istream input{&pipe};
      EXPECT_TRUE(server.process_messages(input));
      EXPECT_FALSE(pipe.has_blocked);
    }
    EXPECT_EQ(parse_messages(output.str()).at(1)["id"], 2);
  }
}

TEST(Protocol, AcceptsEachWorkspaceParameter) {
  const auto files = memory_files({{"/w é/m/mod.yaml", "name: m\n"}, {"/w é/m/a.yaml", "A: 1"}});
  for (const std::string root :
       {R"("rootUri": null, "rootPath": "/w é")",
        R"("rootUri": "file:///w%20%C3%A9/", "rootPath": "/x", "workspaceFolders": null)",
        R"("rootUri": "file:///x", "workspaceFolders": [{"uri": "file:///w é", "name": "w"}])"}) {
    const Session session{make_request(1, "initialize", R"({"capabilities": {}, )" + root + "}"),
                          files};
    EXPECT_EQ(session.messages.back()["params"]["uri"], "file:///w%20%C3%A9/m/a.yaml") << root;
  }
}

TEST(Protocol, PreservesPositionsAfterInvalidUnicode) {
  const Session session{make_initialize_request() +
                        make_did_open("A: {name: '\\ud800 \xff \\ud83d\\ude00', is: Itme}")};
  EXPECT_EQ(session.messages.back()["params"]["diagnostics"][0]["range"]["start"]["character"], 24);
}

TEST(Protocol, PublishesOncePerBatch) {
  std::string bytes = make_initialize_request() + make_did_open("A: {is: }");
  int column = 8;
  for (const char letter : std::string{"Item"}) {
    const Json position{{"line", 0}, {"character", column++}};
    const Json edit{{"range", {{"start", position}, {"end", position}}},
                    {"text", std::string{letter}}};
    const Json params{{"textDocument", {{"uri", "file:///a.yaml"}, {"version", column}}},
                      {"contentChanges", Json::array({edit})}};
    bytes += make_notification("textDocument/didChange", params.dump());
  }
  const Session session{bytes};
  EXPECT_EQ(session.summary, "1 textDocument/publishDiagnostics ");
  EXPECT_EQ(session.messages[1]["params"].dump(),
            R"({"diagnostics":[],"uri":"file:///a.yaml","version":12})");
}

TEST(Protocol, RegistersWatcherOnlyIfSupported) {
  EXPECT_TRUE(Client{make_sample_mods()}.other_messages.empty());
  const Client client{
      make_sample_mods(),
      Json::parse(R"({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}})")};
  EXPECT_EQ(client.other_messages.at(0)["method"], "client/registerCapability");
}

TEST(Positions, CountUtf16UnitsAndAllLineEndings) {
  lsp::source::LineIndex positions{"a𐐀é€b\r\nc\rd\n"};
  const std::vector<std::pair<std::size_t, lsp::source::Position>> cases{
      {10, {0, 5}}, {1, {0, 1}},  {5, {0, 3}}, {7, {0, 4}},
      {13, {1, 0}}, {16, {2, 1}}, {17, {3, 0}}};
  for (const auto& [offset, position] : cases) {
    EXPECT_TRUE(positions.to_position(offset) == position) << offset;
    EXPECT_EQ(positions.to_offset(position), offset);
  }
  EXPECT_EQ(positions.to_offset({0, 2}), 1U);
  EXPECT_EQ(positions.to_offset({0, 99}), 11U);
  EXPECT_EQ(positions.to_offset({99, 0}), 17U);
}

TEST(Uris, ArePercentEncoded) {
  EXPECT_EQ(lsp::source::path_to_uri("/a b/é#%?.yaml"), "file:///a%20b/%C3%A9%23%25%3F.yaml");
  EXPECT_EQ(lsp::source::uri_to_path("file:///a%20b/%c3%A9%23%25+.yaml"), "/a b/é#%+.yaml");
  EXPECT_EQ(lsp::source::uri_to_path("file://localhost/a/../b/"), "/b");
  EXPECT_EQ(lsp::source::uri_to_path("FILE:/a"), "/a");
  for (const char* uri :
       {"untitled:1", "file:///a%2", "file:///a%zz", "file:///a%00", "file:a", ""}) {
    EXPECT_FALSE(lsp::source::uri_to_path(uri)) << uri;
  }
}

}  // namespace
}  // namespace reliquary::test
