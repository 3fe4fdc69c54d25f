// Measures the language server from a keystroke's message to its last diagnostic.

#include <nlohmann/json.hpp>
#include <reliquary/lint.hpp>
#include <sstream>

#include "bench/bench.hpp"
#include "load_workload.hpp"
#include "lsp/protocol/framing.hpp"
#include "lsp/server.hpp"
#include "lsp/source/paths.hpp"
#include "lsp/workspace/buffers.hpp"
#include "support/heap.hpp"

namespace reliquary::bench {
namespace {

namespace lsp = tools::lsp;

// A client with one open file, whose text is that on disk with an extra first line.
class EditorFixture {
 public:
  EditorFixture(std::string mod, const std::string& file)
      : mod_{std::move(mod)},
        path_{mod_ + '/' + file},
        disk_text_{*disk_files()->read(path_, lsp::protocol::max_message_bytes)} {
    send({{"id", 1},
          {"method", "initialize"},
          {"params",
           {{"capabilities", Json::object()}, {"rootUri", lsp::source::path_to_uri(mod_)}}}});
    Json document = make_next_version();
    document["text"] = '\n' + disk_text_;
    send({{"method", "textDocument/didOpen"}, {"params", {{"textDocument", document}}}});
  }

  // The checksum is the number of errors that the server sent.
  Sample set_first_line(const std::string& line) {
    const Json range{{"start", {{"line", 0}, {"character", 0}}},
                     {"end", {{"line", 1}, {"character", 0}}}};
    const Json change{{"range", range}, {"text", line + '\n'}};
    return send(
        {{"method", "textDocument/didChange"},
         {"params",
          {{"textDocument", make_next_version()}, {"contentChanges", Json::array({change})}}}});
  }

  // Measures what `reliquary check` does with the same text.
  [[nodiscard]] Sample measure_full_check(const std::string& line) const {
    const auto files = std::make_shared<lsp::workspace::Buffers>(disk_files());
    files->set_buffer(path_, {line + '\n' + disk_text_});
    Sample sample;
    sample.ns = measure_ns([&] {
      for (const Diagnostic& diagnostic : collect_diagnostics(load({mod_}, {.files = files}))) {
        sample.checksum += diagnostic.severity == Severity::error ? 1 : 0;
      }
    });
    return sample;
  }

 private:
  using Json = nlohmann::json;

  Json make_next_version() {
    return {{"uri", lsp::source::path_to_uri(path_)}, {"version", ++version_}};
  }

  Sample send(Json message) {
    message["jsonrpc"] = "2.0";
    std::stringstream input;
    lsp::protocol::write_message(input, message.dump());
    Sample sample{.ns = measure_ns([&] { server_.process_messages(input); })};
    const std::string sent = std::move(output_).str();
    const std::string_view error = R"("severity":1)";
    for (auto offset = sent.find(error); offset != std::string::npos;
         offset = sent.find(error, offset + 1)) {
      ++sample.checksum;
    }
    return sample;
  }

  std::string mod_;
  std::string path_;
  std::string disk_text_;
  std::ostringstream output_;
  lsp::Server server_{output_, {}};
  int version_ = 0;
};

void run_keystroke_cases(Bench& bench) {
  struct Case {
    std::string name;
    std::size_t objects;
    std::string file;
    std::string line;
    std::size_t objects_per_file = 100;
  };
  const std::vector<Case> cases{
      {"keystroke/1k", 1'000, "part0.yaml", "Gem: {is: Item}"},
      {"keystroke/10k", 10'000, "part0.yaml", "Gem: {is: Item}"},
      {"keystroke/100k", 100'000, "part0.yaml", "Gem: {is: Item}"},
      {"keystroke-typo/10k", 10'000, "part0.yaml", "Gem: {is: Itme}"},
      {"keystroke-unparsed/10k", 10'000, "part0.yaml", "Gem: {is: [Item"},
      {"keystroke-nyan/10k", 10'000, "part0.nyan", "# a comment"},
      {"keystroke-one-file/10k", 10'000, "part0.yaml", "Gem: {is: Item}", 10'000}};
  for (const Case& entry : cases) {
    if (!bench.is_selected(entry.name)) continue;
    const LoadWorkload workload{entry.objects, bench.seed(), entry.objects_per_file};
    EditorFixture editor{entry.file.ends_with(".nyan") ? workload.get_nyan_mod_directory()
                                                       : workload.get_yaml_mod_directory(),
                         entry.file};
    const auto measure_keystroke = [&] {
      editor.set_first_line("");
      return editor.set_first_line(entry.line);
    };
    bench.compare(entry.name, measure_keystroke,
                  {{"check", [&] { return editor.measure_full_check(entry.line); }}},
                  entry.objects > 10'000 ? 5 : 15);
  }
}

// Each edit introduces a new name, and two in three leave an error.
void run_edit_memory_cases(Bench& bench) {
  if (!bench.is_selected("memory/edits/10k")) return;
  const LoadWorkload workload{100, bench.seed()};
  const test::HeapMeter meter;
  EditorFixture editor{workload.get_yaml_mod_directory(), "part0.yaml"};
  const char* const bodies[] = {": {is: Itme}", ": {is: Item}", ": {is: ["};
  double initial_bytes = 0;
  for (int edit = 1; edit <= 10'000; ++edit) {
    editor.set_first_line("Gem" + std::to_string(edit) + bodies[edit % 3]);
    if (edit == 100) initial_bytes = static_cast<double>(meter.get_live_bytes());
  }
  bench.compare_bytes("memory/edits/10k", static_cast<double>(meter.get_live_bytes()), "after 100",
                      initial_bytes);
}

const Suite keystrokes{70, run_keystroke_cases};
const Suite edit_memory{95, run_edit_memory_cases};

}  // namespace
}  // namespace reliquary::bench
