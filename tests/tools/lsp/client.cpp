#include "client.hpp"

#include <gtest/gtest.h>

#include "lsp/source/paths.hpp"
#include "lsp/source/positions.hpp"

namespace reliquary::test {
namespace {

std::string to_relative_path(const std::string& uri) {
  return lsp::source::uri_to_path(uri).value().substr(3);
}

std::size_t to_byte_offset(const std::string& text, const Json& position) {
  return lsp::source::LineIndex{text, text.starts_with("\xef\xbb\xbf") ? 3U : 0U}.to_offset(
      {position.at("line"), position.at("character")});
}

}  // namespace

std::string frame_message(const std::string& content) {
  return "Content-Length: " + std::to_string(content.size()) + "\r\n\r\n" + content;
}

std::vector<Json> parse_messages(const std::string& output) {
  std::vector<Json> messages;
  for (std::size_t start = 0; start < output.size();) {
    EXPECT_EQ(output.substr(start, 16), "Content-Length: ");
    const std::size_t length = std::stoul(output.substr(start + 16, 12));
    start = output.find("\r\n\r\n", start) + 4;
    messages.push_back(Json::parse(output.substr(start, length)));
    EXPECT_EQ(messages.back()["jsonrpc"], "2.0");
    start += length;
  }
  return messages;
}

class Client::MutableFileSystem final : public FileSystem {
 public:
  void set_files(const Files& files) {
    Files absolute;
    for (const auto& [path, text] : files) absolute["/w/" + path] = text;
    files_ = memory_files(absolute);
  }

  [[nodiscard]] FileKind kind(const std::string& path) const override { return files_->kind(path); }
  Expected<std::vector<DirectoryEntry>> list(const std::string& directory) const override {
    return files_->list(directory);
  }
  Expected<std::string> read(const std::string& path, std::size_t max_bytes) const override {
    return files_->read(path, max_bytes);
  }
  [[nodiscard]] std::string canonical(const std::string& path) const override {
    return files_->canonical(path);
  }

 private:
  std::shared_ptr<const FileSystem> files_;
};

Client::Client(Files files, const Json& capabilities, const std::string& root)
    : disk_files_{std::move(files)},
      disk_{std::make_shared<MutableFileSystem>()},
      server_{output_, {{}, disk_}} {
  disk_->set_files(disk_files_);
  request("initialize", {{"capabilities", capabilities}, {"rootUri", root}});
  notify("initialized", Json::object());
}

std::string Client::get_uri(const std::string& path) {
  return lsp::source::path_to_uri("/w/" + path);
}

Json Client::send(Json message) {
  message["jsonrpc"] = "2.0";
  std::istringstream input{
      frame_message(message.dump(-1, ' ', false, Json::error_handler_t::replace))};
  EXPECT_TRUE(server_.process_messages(input));
  Json response;
  for (Json& entry : parse_messages(output_.str())) {
    if (!entry.contains("method")) {
      response = entry;
    } else if (entry["method"] == "textDocument/publishDiagnostics") {
      diagnostics[entry["params"]["uri"]] = entry["params"]["diagnostics"];
    } else {
      other_messages.push_back(entry);
    }
  }
  output_.str("");
  return response;
}

void Client::notify(const std::string& method, const Json& params) {
  EXPECT_EQ(send({{"method", method}, {"params", params}}), nullptr);
}

Json Client::request(const std::string& method, const Json& params) {
  Json response = send({{"id", ++last_id_}, {"method", method}, {"params", params}});
  EXPECT_EQ(response["id"], last_id_);
  return response;
}

Json Client::request_at_cursor(const std::string& method, Json params) {
  params.update(cursor_);
  return request("textDocument/" + method, params);
}

void Client::set_text(const std::string& path, std::string text) {
  const std::size_t marker_offset = std::min(text.find('$'), text.size());
  text.erase(marker_offset, 1);
  const lsp::source::Position start = lsp::source::LineIndex{text}.to_position(marker_offset);
  const Json position{{"line", start.line}, {"character", start.character}};
  cursor_ = {{"textDocument", {{"uri", get_uri(path)}}},
             {"position", position},
             {"range", {{"start", position}, {"end", position}}}};
  Json document{{"uri", get_uri(path)}, {"version", ++last_id_}};
  if (open_files_.insert_or_assign(path, text).second) {
    document.update({{"languageId", "yaml"}, {"text", text}});
    notify("textDocument/didOpen", {{"textDocument", document}});
  } else {
    notify("textDocument/didChange",
           {{"textDocument", document}, {"contentChanges", Json::array({{{"text", text}}})}});
  }
}

void Client::set_cursor(const std::string& path, const std::string& marked) {
  const std::size_t marker_offset = marked.find('$');
  std::string content = get_text(path);
  const std::size_t start = content.find(std::string{marked}.erase(marker_offset, 1));
  ASSERT_NE(start, std::string::npos) << marked;
  set_text(path, content.insert(start + marker_offset, "$"));
}

void Client::close_file(const std::string& path) {
  open_files_.erase(path);
  notify("textDocument/didClose", {{"textDocument", {{"uri", get_uri(path)}}}});
}

void Client::write_file(const std::string& path, const std::string& text) {
  disk_files_[path] = text;
  if (text.empty()) disk_files_.erase(path);
  disk_->set_files(disk_files_);
}

void Client::apply_edit(const Json& workspace_edit) {
  for (const auto& [file, edits] : workspace_edit.at("changes").items()) {
    const std::string old = get_text(to_relative_path(file));
    std::string content = old;
    for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
      const std::size_t begin = to_byte_offset(old, edit->at("range").at("start"));
      const std::size_t end = to_byte_offset(old, edit->at("range").at("end"));
      content.replace(begin, end - begin, edit->at("newText").get<std::string>());
    }
    set_text(to_relative_path(file), content);
  }
}

std::string Client::get_text(const std::string& path) const {
  return open_files_.contains(path)   ? open_files_.at(path)
         : disk_files_.contains(path) ? disk_files_.at(path)
                                      : "";
}

std::string Client::format_location(const Json& location) const {
  if (location.is_null()) return "null";
  const std::string path = to_relative_path(location.at("uri"));
  const std::string content = get_text(path);
  const Json& range = location.at("range");
  const std::size_t begin = to_byte_offset(content, range.at("start"));
  return path + ":" + std::to_string(range["start"]["line"].get<int>() + 1) + " " +
         content.substr(begin, to_byte_offset(content, range.at("end")) - begin);
}

Lines Client::format_diagnostics() const {
  Lines lines;
  for (const auto& [file, list] : diagnostics) {
    for (const Json& entry : list) {
      lines.push_back(format_location({{"uri", file}, {"range", entry["range"]}}) + " " +
                      entry.value("code", ""));
    }
  }
  return lines;
}

std::set<std::string> Client::get_completion_labels() {
  std::set<std::string> labels;
  const Json response = request_at_cursor("completion");
  for (const Json& item : response.at("result").at("items")) labels.insert(item.at("label"));
  return labels;
}

std::string Client::get_hover() {
  const Json result = request_at_cursor("hover").at("result");
  return result.is_null() ? "" : result["contents"]["value"].get<std::string>();
}

}  // namespace reliquary::test
