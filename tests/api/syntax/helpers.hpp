#pragma once

#include <gtest/gtest.h>

#include <ranges>
#include <string>

#include "support/mods.hpp"

namespace reliquary::test {

inline std::string format_diagnostics(const LoadResult& loaded) {
  std::string text;
  for (const Diagnostic& diagnostic : loaded.diagnostics()) text += to_text(diagnostic);
  return text;
}

// Returns text such as "m/a.yaml:3 syntax, m/b.yaml:1 limit".
inline std::string format_locations(const LoadResult& loaded) {
  std::string text;
  for (const Diagnostic& diagnostic : loaded.diagnostics()) {
    text += (text.empty() ? "" : ", ") + diagnostic.location.file + ":" +
            std::to_string(diagnostic.location.line) + " " + diagnostic.code;
  }
  return text;
}

inline Value get_member_value(const Graph& graph, std::string_view object,
                              std::string_view member) {
  const ObjectId id = graph.find_object(object);
  if (!id) throw std::runtime_error{"no object " + std::string{object}};
  return graph.value(id, *graph.find_member(id, member));
}

inline std::string repeat_text(std::string_view text, std::size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

inline std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (auto offset = text.find(from); offset != std::string::npos;
       offset = text.find(from, offset + to.size()))
    text.replace(offset, from.size(), to);
  return text;
}

// A file with one mistake, which must produce one diagnostic. If `fixed_text` is set, the
// diagnostic must have a fix after which the file contains that text and loads.
struct ErrorCase {
  const char* text;
  std::uint32_t line;
  const char* code;
  const char* expected_words;
  const char* fixed_text = nullptr;
};

inline void expect_single_error(const ErrorCase& error_case, const std::string& text,
                                const std::string& file) {
  const LoadResult loaded = load_text(text, file);
  SCOPED_TRACE(text + "\n" + format_diagnostics(loaded));
  ASSERT_EQ(format_locations(loaded),
            "m/" + file + ":" + std::to_string(error_case.line) + " " + error_case.code);
  const Diagnostic& diagnostic = loaded.diagnostics()[0];
  EXPECT_NE((diagnostic.message + diagnostic.label).find(error_case.expected_words),
            std::string::npos)
      << error_case.expected_words;
  if (error_case.fixed_text == nullptr) return;
  ASSERT_TRUE(diagnostic.fix);
  std::string fixed_text = text;
  for (const auto& edit : std::views::reverse(diagnostic.fix->edits)) {
    fixed_text.replace(edit.location.begin, edit.location.end - edit.location.begin,
                       edit.replacement);
  }
  EXPECT_NE(fixed_text.find(error_case.fixed_text), std::string::npos) << fixed_text;
  EXPECT_EQ(format_diagnostics(load_text(fixed_text, file)), "");
}

// Repeats the check with a BOM and CRLF, and with a final line end.
inline void expect_single_error(const ErrorCase& error_case, const std::string& file) {
  expect_single_error(error_case, error_case.text, file);
  expect_single_error(error_case, "\xEF\xBB\xBF" + replace_all(error_case.text, "\n", "\r\n"),
                      file);
  expect_single_error(error_case, error_case.text + std::string{"\n"}, file);
}

}  // namespace reliquary::test
