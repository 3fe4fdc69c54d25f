#include "lsp/protocol/encoding.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "lsp/source/paths.hpp"

namespace reliquary::tools::lsp::protocol {
namespace {

std::uint32_t decode_uinteger(const Json& number) {
  if (!number.is_number_unsigned()) {
    throw ResponseError{ErrorCode::invalid_params,
                        "`line` and `character` must be non-negative integers"};
  }
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>(number.get<std::uint64_t>(), UINT32_MAX));
}

Json encode_position(source::Position position) {
  return {{"line", position.line}, {"character", position.character}};
}

}  // namespace

source::Position decode_position(const Json& position) {
  return {decode_uinteger(position.at("line")), decode_uinteger(position.at("character"))};
}

std::optional<std::string> decode_path(const Json& object) {
  return source::uri_to_path(object.at("uri").get_ref<const std::string&>());
}

Encoder::Document::Document(const workspace::Buffers& buffers, const std::string& path)
    : buffer{buffers.find_buffer(path)},
      disk_text{buffer != nullptr ? "" : buffers.get_text(path)},
      uri{buffer != nullptr ? buffer->uri : source::path_to_uri(path)},
      lines{buffer != nullptr ? buffer->text : disk_text,
            disk_text.starts_with("\xef\xbb\xbf") ? 3U : 0U} {}

Encoder::Document& Encoder::get_document(const std::string& path) {
  return documents_.try_emplace(path, state_.workspace.get_buffers(), path).first->second;
}

std::size_t Encoder::decode_offset(const std::string& path, const Json& position) {
  return get_document(path).lines.to_offset(decode_position(position));
}

source::Position Encoder::to_position(const std::string& path, std::size_t offset) {
  return get_document(path).lines.to_position(offset);
}

Json Encoder::get_version(const std::string& path) {
  const workspace::Buffer* buffer = get_document(path).buffer;
  return buffer != nullptr ? Json(buffer->version) : Json();
}

Json Encoder::encode_range(const source::FileRange& range) {
  return {{"start", encode_position(to_position(range.path, range.begin))},
          {"end", encode_position(to_position(range.path, range.end))}};
}

Json Encoder::encode_location(const source::FileRange& range) {
  return {{"uri", get_uri(range.path)}, {"range", encode_range(range)}};
}

Json Encoder::encode_diagnostic(const Diagnostic& diagnostic) {
  Json result{{"range", encode_range(to_file_range(diagnostic.location))},
              {"severity", diagnostic.severity == Severity::error ? 1 : 2},
              {"code", diagnostic.code},
              {"source", "reliquary"}};
  std::string message = escape_control_characters(diagnostic.message);
  if (!diagnostic.label.empty()) message += '\n' + escape_control_characters(diagnostic.label);
  for (const Note& note : diagnostic.notes) {
    const std::optional<Location>& location = note.location;
    const bool is_in_file =
        location && state_.workspace.get_buffers().kind(location->file) == FileKind::file;
    if (is_in_file && state_.capabilities.related_information) {
      result["relatedInformation"].push_back(
          {{"location", encode_location(to_file_range(*location))},
           {"message", escape_control_characters(note.message)}});
      continue;
    }
    message += "\nnote: " + escape_control_characters(note.message);
    if (!is_in_file) continue;
    message +=
        std::format(" ({}:{})", escape_control_characters(source::get_file_name(location->file)),
                    location->line);
  }
  result["message"] = message;
  return result;
}

Json Encoder::encode_workspace_edit(const std::vector<source::TextEdit>& edits) {
  std::map<std::string, Json> by_path;
  for (const auto& [range, new_text] : edits) {
    by_path[range.path].push_back({{"range", encode_range(range)}, {"newText", new_text}});
  }
  Json result = Json::object();
  if (!state_.capabilities.document_changes) result["changes"] = Json::object();
  for (auto& [path, file_edits] : by_path) {
    if (state_.capabilities.document_changes) {
      result["documentChanges"].push_back(
          {{"textDocument", {{"uri", get_uri(path)}, {"version", get_version(path)}}},
           {"edits", std::move(file_edits)}});
    } else {
      result["changes"][get_uri(path)] = std::move(file_edits);
    }
  }
  return result;
}

}  // namespace reliquary::tools::lsp::protocol
