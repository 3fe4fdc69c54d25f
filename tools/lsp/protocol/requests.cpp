#include <algorithm>
#include <array>
#include <format>
#include <nlohmann/json.hpp>

#include "lsp/completion/completion.hpp"
#include "lsp/features/hover.hpp"
#include "lsp/features/navigation.hpp"
#include "lsp/features/rename.hpp"
#include "lsp/protocol/encoding.hpp"
#include "lsp/protocol/methods.hpp"

namespace reliquary::tools::lsp::protocol {
namespace {

using features::DocumentSymbol;

constexpr std::size_t max_code_actions = 100;
constexpr std::string_view quick_fix_kind = "quickfix";

// Code action kinds are hierarchical: an element of `only` selects itself and its dotted
// descendants, and the empty kind is the root.
bool is_kind_requested(const Json& only, std::string_view kind) {
  return !only.is_array() || std::ranges::any_of(only, [&](const Json& element) {
    const auto& base = element.get_ref<const std::string&>();
    return base.empty() || kind == base || kind.starts_with(base + '.');
  });
}

Json encode_symbol_information(Encoder& encoder, const std::vector<DocumentSymbol>& symbols) {
  Json result = Json::array();
  for (const DocumentSymbol& symbol : symbols) {
    result.push_back({{"name", symbol.name},
                      {"kind", symbol.kind},
                      {"containerName", symbol.container_name},
                      {"location", encoder.encode_location(symbol.range)}});
  }
  return result;
}

// Consumes the elements of `symbols` that begin before the offset `end`.
Json encode_symbol_tree(Encoder& encoder, std::span<const DocumentSymbol>& symbols,
                        std::size_t end) {
  Json result = Json::array();
  while (!symbols.empty() && symbols.front().range.begin < end) {
    const DocumentSymbol& symbol = symbols.front();
    symbols = symbols.subspan(1);
    // Through a YAML alias, the same text can declare a second object, which is not a child.
    const bool is_repeated = !symbols.empty() && symbols.front().range.begin == symbol.range.begin;
    result.push_back(
        {{"name", symbol.name},
         {"detail", symbol.detail},
         {"kind", symbol.kind},
         {"range", encoder.encode_range(symbol.range)},
         {"selectionRange", encoder.encode_range(symbol.selection_range)},
         {"children", encode_symbol_tree(encoder, symbols, is_repeated ? 0 : symbol.range.end)}});
  }
  return result;
}

template <class T>
T unwrap_rename_result(Expected<T> result) {
  if (!result) throw ResponseError{ErrorCode::request_failed, "Cannot rename: " + result.error()};
  return *std::move(result);
}

// A request whose parameters have a `textDocument`.
class DocumentRequest {
 public:
  DocumentRequest(ServerState& state, const Json& params, std::string path)
      : state_{state}, params_{params}, path_{std::move(path)}, encoder_{state} {}

  Json handle_completion() {
    const source::Cursor cursor = get_cursor();
    const auto list = completion::find_completions(state_.workspace, cursor);
    const Json range = encoder_.encode_range({path_, list.begin, cursor.offset});
    Json items = Json::array();
    for (const completion::CompletionItem& item : list.items) {
      Json encoded{{"label", item.label},
                   {"kind", item.kind},
                   {"textEdit", {{"range", range}, {"newText", item.label + item.suffix}}}};
      if (!item.detail.empty()) encoded["detail"] = item.detail;
      if (!item.documentation.empty()) encoded["documentation"] = item.documentation;
      items.push_back(std::move(encoded));
    }
    return {{"isIncomplete", list.is_incomplete}, {"items", std::move(items)}};
  }

  Json handle_hover() {
    const auto hover = features::find_hover(state_.workspace, get_cursor());
    if (!hover) return nullptr;
    const bool is_markdown = state_.capabilities.markdown_hover;
    return {{"range", encoder_.encode_range(hover->range)},
            {"contents",
             {{"kind", is_markdown ? "markdown" : "plaintext"},
              {"value", is_markdown ? to_markdown(*hover) : to_plain_text(*hover)}}}};
  }

  Json handle_definition() {
    const auto range = features::find_definition(state_.workspace, get_cursor());
    return range ? encoder_.encode_location(*range) : Json();
  }

  Json handle_references() {
    const bool include_declaration = params_.at("context").at("includeDeclaration");
    Json locations = Json::array();
    for (const source::FileRange& range :
         features::find_references(state_.workspace, get_cursor(), include_declaration)) {
      locations.push_back(encoder_.encode_location(range));
    }
    return locations;
  }

  Json handle_document_symbol() {
    const auto symbols = features::get_document_symbols(state_.workspace, path_);
    if (!state_.capabilities.hierarchical_symbols) {
      return encode_symbol_information(encoder_, symbols);
    }
    std::span<const DocumentSymbol> remaining{symbols};
    return encode_symbol_tree(encoder_, remaining, SIZE_MAX);
  }

  Json handle_code_action() {
    const std::uint32_t first_line = decode_position(params_.at("range").at("start")).line;
    const std::uint32_t last_line = decode_position(params_.at("range").at("end")).line;
    Json actions = Json::array();
    if (!is_kind_requested(params_.at("context").value("only", Json()), quick_fix_kind)) {
      return actions;
    }
    // A file that is not open may have changed on disk, and outdated edits would corrupt it.
    if (encoder_.get_version(path_).is_null()) state_.workspace.invalidate_all();
    for (const auto& [path, diagnostics] : state_.workspace.get_diagnostics()) {
      if (encoder_.get_uri(path) != encoder_.get_uri(path_)) continue;
      for (const Diagnostic* diagnostic : diagnostics) {
        if (diagnostic->fix && actions.size() < max_code_actions &&
            encoder_.to_position(path, diagnostic->location.begin).line <= last_line &&
            encoder_.to_position(path, diagnostic->location.end).line >= first_line) {
          actions.push_back(encode_quick_fix(*diagnostic, *diagnostic->fix));
        }
      }
    }
    return actions;
  }

  Json handle_prepare_rename() {
    return encoder_.encode_range(
        unwrap_rename_result(features::prepare_rename(state_.workspace, get_cursor())));
  }

  Json handle_rename() {
    const features::RenameResult result = unwrap_rename_result(
        features::rename_symbol(state_.workspace, get_cursor(), params_.at("newName")));
    if (result.adds_alias) {
      show_message(state_, MessageType::info,
                   std::format("`{}` stays in `aliases`, so that saved games and other mods can "
                               "still use it.",
                               result.old_name));
    } else if (!result.edits.empty()) {
      show_message(state_, MessageType::warning,
                   std::format("nyan has no aliases, so saved games and other mods that use `{}` "
                               "will no longer find it.",
                               result.old_name));
    }
    return encoder_.encode_workspace_edit({result.edits.begin(), result.edits.end()});
  }

 private:
  source::Cursor get_cursor() {
    return {path_, encoder_.decode_offset(path_, params_.at("position"))};
  }

  // Returns whether `edit` is under a YAML anchor, so that it also changes each alias of that.
  [[nodiscard]] bool is_under_anchor(const Edit& edit) const {
    if (detect_language(edit.location.file) != SourceLanguage::yaml) return false;
    const auto tree = state_.workspace.get_buffers().get_tree(edit.location.file);
    const syntax::Node* node = tree->find_node_at(edit.location.begin);
    return node != nullptr && node->is_anchored;
  }

  Json encode_quick_fix(const Diagnostic& diagnostic, const Fix& fix) {
    std::vector<source::TextEdit> edits;
    bool is_preferred = fix.is_unambiguous;  // clients apply such a fix without showing a menu
    for (const Edit& edit : fix.edits) {
      edits.push_back({to_file_range(edit.location), edit.replacement});
      is_preferred = is_preferred && !is_under_anchor(edit);
    }
    Json action{{"title", escape_control_characters(fix.title)},
                {"kind", quick_fix_kind},
                {"isPreferred", is_preferred},
                {"diagnostics", Json::array({encoder_.encode_diagnostic(diagnostic)})},
                {"edit", encoder_.encode_workspace_edit(edits)}};
    if (!state_.capabilities.code_action_literals) {
      action.update({{"command", apply_fix_command}, {"arguments", Json::array({action["edit"]})}});
    }
    return action;
  }

  ServerState& state_;
  const Json& params_;
  std::string path_;
  Encoder encoder_;
};

constexpr auto document_handlers =
    std::to_array<std::pair<std::string_view, Json (DocumentRequest::*)()>>({
        {"textDocument/codeAction", &DocumentRequest::handle_code_action},
        {"textDocument/completion", &DocumentRequest::handle_completion},
        {"textDocument/definition", &DocumentRequest::handle_definition},
        {"textDocument/documentSymbol", &DocumentRequest::handle_document_symbol},
        {"textDocument/hover", &DocumentRequest::handle_hover},
        {"textDocument/prepareRename", &DocumentRequest::handle_prepare_rename},
        {"textDocument/references", &DocumentRequest::handle_references},
        {"textDocument/rename", &DocumentRequest::handle_rename},
    });

Json execute_command(ServerState& state, const Json& params) {
  if (params.at("command").get<std::string>() != apply_fix_command) {
    throw ResponseError{ErrorCode::invalid_params,
                        std::format("`command` must be `{}`", apply_fix_command)};
  }
  if (!state.capabilities.apply_edit) {
    throw ResponseError{ErrorCode::request_failed,
                        "the client does not support `workspace/applyEdit`"};
  }
  state.send_message({{"id", ++state.last_request_id},
                      {"method", "workspace/applyEdit"},
                      {"params", {{"edit", params.at("arguments").at(0)}}}});
  return nullptr;
}

}  // namespace

Json handle_request(ServerState& state, std::string_view method, const Json& params) {
  if (method == "workspace/executeCommand") return execute_command(state, params);
  if (method == "workspace/symbol") {
    Encoder encoder{state};
    const std::string query = params.at("query");
    return encode_symbol_information(encoder,
                                     features::find_workspace_symbols(state.workspace, query));
  }
  for (const auto& [name, handler] : document_handlers) {
    if (name != method) continue;
    std::optional<std::string> path = decode_path(params.at("textDocument"));
    if (!path) return nullptr;
    DocumentRequest request{state, params, std::move(*path)};
    return (request.*handler)();
  }
  throw ResponseError{ErrorCode::method_not_found, std::format("unknown method `{}`", method)};
}

}  // namespace reliquary::tools::lsp::protocol
