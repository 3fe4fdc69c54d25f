#include "cli/formats.hpp"

#include <format>
#include <map>
#include <ostream>
#include <set>

#include "common/json.hpp"
#include "common/text.hpp"
#include "reports/code_descriptions.hpp"

// Diagnostics are streamed: a JSON tree of 50,000 of them would cost more than the load.
namespace reliquary::tools::cli {
namespace {

template <class Elements, class Formatter>
std::string format_json_array(const Elements& elements, Formatter format_element) {
  std::string text;
  for (const auto& element : elements) text += (text.empty() ? "" : ", ") + format_element(element);
  return '[' + text + ']';
}

template <class Formatter>
void write_json_lines(std::ostream& out, std::span<const Diagnostic> diagnostics,
                      Formatter format_element) {
  for (const Diagnostic& entry : diagnostics) {
    out << (&entry == diagnostics.data() ? "\n  " : ",\n  ") + format_element(entry);
  }
  if (!diagnostics.empty()) out << '\n';
}

const char* get_level(const Diagnostic& diagnostic) {
  return diagnostic.severity == Severity::error ? "error" : "warning";
}

template <class Predicate>
std::string percent_encode(std::string_view text, Predicate needs_escape) {
  std::string encoded;
  for (const char c : text) {
    encoded +=
        needs_escape(c) ? std::format("%{:02X}", static_cast<unsigned char>(c)) : std::string{c};
  }
  return encoded;
}

// Returns the message with its label and notes, for formats that have a single text field.
std::string format_full_message(const Diagnostic& diagnostic) {
  std::string text = escape_control_characters(diagnostic.message);
  if (!diagnostic.label.empty()) text += '\n' + escape_control_characters(diagnostic.label);
  for (const Note& note : diagnostic.notes) {
    text += "\nnote: " + escape_control_characters(note.message);
    if (note.location) {
      text += std::format(" ({}:{})", escape_control_characters(note.location->file),
                          note.location->line);
    }
  }
  return text;
}

std::string format_json_location(const Location& location) {
  return std::format(R"("file": {}, "line": {}, "column": {}, "end_line": {}, "end_column": {})",
                     to_json_string(location.file), location.line, location.column,
                     location.end_line, location.end_column);
}

std::string format_json_diagnostic(const Diagnostic& diagnostic) {
  const auto note = [](const Note& entry) {
    return R"({"message": )" + to_json_string(entry.message) +
           (entry.location ? ", " + format_json_location(*entry.location) : "") + '}';
  };
  const auto edit = [](const Edit& entry) {
    return std::format(R"({{{}, "replacement": {}}})", format_json_location(entry.location),
                       to_json_string(entry.replacement));
  };
  std::string text =
      std::format(R"({{"severity": "{}", "code": {}, "message": {}, {}, "label": {}, "notes": {})",
                  get_level(diagnostic), to_json_string(diagnostic.code),
                  to_json_string(diagnostic.message), format_json_location(diagnostic.location),
                  to_json_string(diagnostic.label), format_json_array(diagnostic.notes, note));
  if (const auto& fix = diagnostic.fix) {
    text += std::format(R"(, "fix": {{"title": {}, "sure": {}, "edits": {}}})",
                        to_json_string(fix->title), fix->is_unambiguous,
                        format_json_array(fix->edits, edit));
  }
  return text + '}';
}

// Braces mark placeholders (section 3.11.5), and `[text](target)` is a link (3.11.6).
std::string format_sarif_message(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '{' || c == '}') escaped += c;
    if (c == '(' && escaped.ends_with(']')) escaped += ' ';
    escaped += c;
  }
  return R"({"text": )" + to_json_string(escaped) + '}';
}

std::string format_sarif_artifact(std::string_view path) {
  const bool has_drive = path.size() > 2 && path.substr(1, 2) == ":/";
  const std::string prefix = has_drive               ? std::format("file:///{}:", path[0])
                             : path.starts_with('/') ? "file://"
                                                     : "";
  const std::string encoded_path = percent_encode(path.substr(has_drive ? 2 : 0), [](char c) {
    return !((c >= '-' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') ||
             c == '_' || c == '~');
  });
  return R"("artifactLocation": {"uri": )" + to_json_string(prefix + encoded_path) + '}';
}

std::string format_sarif_region(const Location& location) {
  return std::format(R"({{"startLine": {}, "startColumn": {}, "endLine": {}, "endColumn": {}}})",
                     location.line, location.column, location.end_line, location.end_column);
}

std::string format_sarif_location(const Location& location) {
  return std::format(R"("physicalLocation": {{{}, "region": {}}})",
                     format_sarif_artifact(location.file), format_sarif_region(location));
}

std::string format_sarif_fix(const Fix& fix) {
  std::map<std::string_view, std::vector<const Edit*>> edits_by_file;
  for (const Edit& edit : fix.edits) edits_by_file[edit.location.file].push_back(&edit);
  const auto replacement = [](const Edit* edit) {
    return std::format(R"({{"deletedRegion": {}, "insertedContent": {{"text": {}}}}})",
                       format_sarif_region(edit->location), to_json_string(edit->replacement));
  };
  const auto format_change = [&](const auto& file) {
    return std::format(R"({{{}, "replacements": {}}})", format_sarif_artifact(file.first),
                       format_json_array(file.second, replacement));
  };
  return std::format(R"({{"description": {}, "artifactChanges": {}}})",
                     format_sarif_message(fix.title),
                     format_json_array(edits_by_file, format_change));
}

// GitHub code scanning requires both descriptions and the help text.
std::string format_sarif_rule(std::string_view code) {
  const reports::CodeDescription* description = reports::find_code_description(code);
  return std::format(
      R"({{"id": {}, "shortDescription": {}, "fullDescription": {}, "help": {}}})",
      to_json_string(code),
      format_sarif_message(description != nullptr ? description->get_summary() : code),
      format_sarif_message(description != nullptr ? description->get_explanation()
                                                  : std::string{code}),
      format_sarif_message(std::format("Run `reliquary explain {}`.", code)));
}

std::string format_sarif_result(const Diagnostic& diagnostic) {
  std::string text = std::format(R"({{"ruleId": {}, "level": "{}", "message": {})",
                                 to_json_string(diagnostic.code), get_level(diagnostic),
                                 format_sarif_message(format_full_message(diagnostic)));
  if (!diagnostic.location.file.empty()) {
    text += R"(, "locations": [{)" + format_sarif_location(diagnostic.location) + "}]";
  }
  std::vector<std::string> related;
  for (const Note& note : diagnostic.notes) {
    if (!note.location || note.location->file.empty()) continue;
    related.push_back(std::format(R"({{"id": {}, "message": {}, {}}})", related.size(),
                                  format_sarif_message(escape_control_characters(note.message)),
                                  format_sarif_location(*note.location)));
  }
  if (!related.empty())
    text += std::format(R"(, "relatedLocations": [{}])", join_text(related, ", "));
  if (diagnostic.fix && !diagnostic.fix->edits.empty()) {
    text += R"(, "fixes": [)" + format_sarif_fix(*diagnostic.fix) + ']';
  }
  return text + '}';
}

}  // namespace

void write_json(std::ostream& out, std::span<const Diagnostic> diagnostics) {
  out << R"({"diagnostics": [)";
  write_json_lines(out, diagnostics, format_json_diagnostic);
  out << "]}\n";
}

void write_sarif(std::ostream& out, std::span<const Diagnostic> diagnostics) {
  std::set<std::string_view> codes;
  for (const Diagnostic& entry : diagnostics) codes.insert(entry.code);
  out << R"({"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/)"
      << R"(sarif-schema-2.1.0.json", "version": "2.1.0", "runs": [{"tool": {"driver": {)"
      << R"("name": "reliquary", "version": ")" RELIQUARY_VERSION R"(", "rules": )"
      << format_json_array(codes, format_sarif_rule) << R"(}}, "columnKind": "unicodeCodePoints", )"
      << R"("newlineSequences": ["\r\n", "\n", "\r"], "results": [)";
  write_json_lines(out, diagnostics, format_sarif_result);
  out << "]}]}\n";
}

void write_github(std::ostream& out, std::span<const Diagnostic> diagnostics) {
  const auto is_reserved_in_message = [](char c) { return c == '%' || c == '\n'; };
  const auto is_reserved_in_property = [](char c) { return c == '%' || c == ':' || c == ','; };
  for (const Diagnostic& entry : diagnostics) {
    const Location& location = entry.location;
    std::string properties;
    if (!location.file.empty()) {
      properties = std::format(
          "file={},line={},endLine={},",
          percent_encode(escape_control_characters(location.file), is_reserved_in_property),
          location.line, location.end_line);
      // GitHub takes columns only within one line.
      if (location.line == location.end_line)
        properties += std::format("col={},endColumn={},", location.column, location.end_column);
    }
    out << std::format("::{} {}title={}::{}\n", get_level(entry), properties, entry.code,
                       percent_encode(format_full_message(entry), is_reserved_in_message));
  }
}

}  // namespace reliquary::tools::cli
