#include <reliquary/builtin.hpp>

#include "api/compiler/helpers.hpp"

namespace reliquary::test {
namespace {

std::string without_engine(std::string text) {
  constexpr std::string_view prefix = "engine.";
  for (auto at = text.find(prefix); at != std::string::npos; at = text.find(prefix, at)) {
    text.erase(at, prefix.size());
  }
  return text;
}

std::string code(std::string_view text) { return '`' + without_engine(std::string{text}) + '`'; }

std::string format_member_row(const Graph& graph, MemberId member) {
  const Field& field = graph.field(member);
  const Value initial = graph.value(field.owner, member);
  std::ostringstream row;
  row << "| " << code(field.name);
  for (const std::string_view alias : field.aliases) row << " or " << code(alias);
  row << " | " << code(graph.to_text(field.type));
  if (field.min.has_value()) row << ", from " << graph.to_text(field.min);
  if (field.max.has_value()) row << " up to " << graph.to_text(field.max);
  row << " | " << (initial.has_value() ? code(graph.to_text(initial)) : "required") << " | "
      << field.doc << " |\n";
  return row.str();
}

std::string format_object_section(const Graph& graph, ObjectId object) {
  std::ostringstream text;
  text << "\n### " << graph.short_name(object) << "\n\n"
       << graph.doc(object) << (graph.is_abstract(object) ? " Abstract." : "");
  for (const ObjectId parent : graph.parents(object)) {
    text << " Inherits from " << code(graph.name(parent)) << '.';
  }
  std::string rows;
  for (const MemberId member : graph.members(object)) {
    if (graph.field(member).owner == object) rows += format_member_row(graph, member);
  }
  if (!rows.empty()) text << "\n\n| member | type | default | meaning |\n|---|---|---|---|";
  text << '\n' << rows;
  return text.str();
}

TEST(BuiltIn, ReferenceMatchesDefinitions) {
  const std::string path = "docs/language.md";
  constexpr std::string_view marker = "<!-- `tools/dev golden` writes the rest of this page. -->\n";
  std::string page = read_text(path);
  ASSERT_NE(page.find(marker), std::string::npos);
  page.resize(page.find(marker) + marker.size());
  const Graph graph = load_graph("");
  for (ObjectId object{0}; object.index < graph.object_count(); ++object.index) {
    page += format_object_section(graph, object);
  }
  expect_golden(path, page);
}

TEST(BuiltIn, GeneratedIdsMatchLoadedGraph) {
  const Graph graph = load_graph("");
  EXPECT_EQ(graph.object_count(), builtin::object_count);
  EXPECT_EQ(graph.member_count(), builtin::member_count);
  EXPECT_EQ(graph.find_object("engine.InventoryItem"), builtin::inventory_item);
  EXPECT_EQ(graph.find_object("engine.Patch"), builtin::patch);
  EXPECT_EQ(get_member(graph, builtin::inventory_item, "boni"), builtin::member::entry_boni);
  EXPECT_EQ(get_member(graph, builtin::tech, "patches"), builtin::member::tech_patches);
}

TEST(BuiltIn, EachIsDocumented) {
  const Graph graph = load_graph("");
  for (ObjectId object{0}; object.index < graph.object_count(); ++object.index) {
    EXPECT_NE(graph.doc(object), "") << graph.name(object);
  }
  for (MemberId member{0}; member.index < graph.member_count(); ++member.index) {
    EXPECT_NE(graph.field(member).doc, "") << graph.field(member).name;
  }
}

}  // namespace
}  // namespace reliquary::test
