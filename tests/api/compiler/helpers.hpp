#pragma once

#include <cstdlib>
#include <reliquary/files.hpp>

#include "support/cases.hpp"

namespace reliquary::test {

inline std::string format_messages(std::span<const Diagnostic> diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += to_text(diagnostic) + '\n';
  return text;
}

// By full name, or by its name in the mod `m`.
inline ObjectId get_object(const Graph& graph, const std::string& name) {
  if (const ObjectId object = graph.find_object(name)) return object;
  if (const ObjectId object = graph.find_object("m." + name)) return object;
  throw std::runtime_error{"there is no object " + name};
}

inline MemberId get_member(const Graph& graph, ObjectId object, std::string_view name) {
  const Expected<MemberId> member = graph.find_member(object, name);
  if (!member) throw std::runtime_error{member.error()};
  return *member;
}

inline Value get_value(const Graph& graph, const std::string& name, std::string_view member) {
  const ObjectId object = get_object(graph, name);
  return graph.value(object, get_member(graph, object, member));
}

template <class Range, class Text>
std::string joined(const Range& range, std::string_view between, Text text) {
  std::string result;
  for (const auto& element : range) {
    if (!result.empty()) result += between;
    result += text(element);
  }
  return result;
}

inline std::string join_names(const Graph& graph, std::span<const ObjectId> objects) {
  return joined(objects, ", ", [&](ObjectId object) { return graph.name(object); });
}

// The names, without extension, of the case files in a directory of this suite.
inline std::vector<std::string> list_case_files(const std::string& directory) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator{"tests/api/compiler/" + directory}) {
    if (entry.path().extension() == ".txt") names.push_back(entry.path().stem().string());
  }
  std::ranges::sort(names);
  return names;
}

inline std::string read_text(const std::string& path) {
  return (std::ostringstream{} << std::ifstream{path}.rdbuf()).str();
}

// `tools/dev golden` sets the variable, which rewrites the file instead.
inline void expect_golden(const std::string& path, const std::string& text) {
  if (std::getenv("RELIQUARY_WRITE_GOLDEN") != nullptr) {
    ASSERT_TRUE(replace_file(path, text));
  }
  EXPECT_EQ(read_text(path), text) << "if the change is intended, run `tools/dev golden`";
}

}  // namespace reliquary::test
