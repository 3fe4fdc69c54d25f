#pragma once

// Case files. `== title` starts a case, whose text is the file m/a.yaml until one of these:
//
//   -- PATH          another file; a directory without a mod.yaml gets one
//   -- fixed PATH    that file after every fix
//   -- check DIR     loads that mod alone rather than all
//   -- expect        lines that the suite interprets
//
// Exactly the lines marked `  # <- CODE words` must be reported, with those words in the message.

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <ranges>
#include <span>
#include <sstream>
#include <vector>

#include "support/mods.hpp"

namespace reliquary::test {

using Files = std::map<std::string, std::string>;

inline constexpr std::string_view mark_start = "  # <- ";

struct Case {
  std::string title;
  Files files{};
  Files fixed{};
  std::string path = ".";
  std::string expected{};
};

inline std::vector<Case> read_cases(const std::filesystem::path& path) {
  std::vector<Case> cases;
  std::ifstream file{path};
  std::string* text = nullptr;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("== ")) {
      text = &cases.emplace_back(Case{line.substr(3)}).files["m/a.yaml"];
    } else if (text == nullptr || line.empty()) {
      continue;
    } else if (line.starts_with("-- check ")) {
      cases.back().path = line.substr(9);
    } else if (line.starts_with("-- fixed ")) {
      text = &cases.back().fixed[line.substr(9)];
    } else if (line == "-- expect") {
      text = &cases.back().expected;
    } else if (line.starts_with("-- ")) {
      text = &cases.back().files[line.substr(3)];
    } else {
      *text += line + '\n';
    }
  }
  return cases;
}

inline LoadResult load_case(Files files, const std::string& path = ".") {
  if (files["m/a.yaml"].empty()) files.erase("m/a.yaml");
  for (const auto& [name, text] : Files{files}) {
    const std::string mod = name.substr(0, name.find('/'));
    files.try_emplace(mod + "/mod.yaml", "name: " + mod + "\n");
  }
  return load({path}, {.files = memory_files(std::move(files))});
}

// Maps "m/a.yaml:3 code" to the expected message text, for each mark.
inline std::multimap<std::string, std::string> find_marks(const Files& files) {
  std::multimap<std::string, std::string> marks;
  for (const auto& [name, text] : files) {
    std::istringstream lines{text};
    int line_number = 1;
    for (std::string line; std::getline(lines, line); ++line_number) {
      for (auto offset = line.rfind(mark_start); offset != std::string::npos;
           offset = line.rfind(mark_start)) {
        const std::string rest = line.substr(offset + mark_start.size());
        const std::string code = rest.substr(0, rest.find(' '));
        marks.emplace((std::ostringstream{} << name << ':' << line_number << ' ' << code).str(),
                      rest.substr(std::min(rest.size(), code.size() + 1)));
        line.resize(offset);
      }
    }
  }
  return marks;
}

inline void expect_marks(const Files& files, std::span<const Diagnostic> diagnostics) {
  auto marks = find_marks(files);
  for (const Diagnostic& diagnostic : diagnostics) {
    const Location& location = diagnostic.location;
    std::string full_text = diagnostic.message + '\n' + diagnostic.label;
    for (const Note& note : diagnostic.notes) full_text += '\n' + note.message;
    const auto [first, last] = marks.equal_range(
        location.file + ':' + std::to_string(location.line) + ' ' + diagnostic.code);
    const auto mark = std::find_if(
        first, last, [&](const auto& each) { return full_text.contains(each.second); });
    if (mark == last) {
      ADD_FAILURE() << "unexpected " << to_text(diagnostic);
    } else {
      marks.erase(mark);
    }
  }
  for (const auto& [location, expected_text] : marks)
    ADD_FAILURE() << "not reported: " << location << ' ' << expected_text;
}

inline Files remove_marks(Files files) {
  for (auto& [name, text] : files) {
    for (auto offset = text.find(mark_start); offset != std::string::npos;
         offset = text.find(mark_start)) {
      text.erase(offset, text.find_first_of("\r\n", offset) - offset);
    }
  }
  return files;
}

inline Files add_bom_and_crlf(Files files) {
  for (auto& [name, text] : files) {
    for (auto offset = text.find('\n'); offset != std::string::npos;
         offset = text.find('\n', offset + 2)) {
      text.insert(offset, "\r");
    }
    if (!text.empty()) text.insert(0, "\xEF\xBB\xBF");
  }
  return files;
}

// Applies the edits in reverse order, so that earlier offsets stay valid.
inline void apply_fix(const Fix& fix, Files& files) {
  for (const auto& edit : std::views::reverse(fix.edits)) {
    const Location& location = edit.location;
    files.at(location.file)
        .replace(location.begin, location.end - location.begin, edit.replacement);
  }
}

}  // namespace reliquary::test
