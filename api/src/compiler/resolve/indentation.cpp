#include "compiler/resolve/indentation.hpp"

#include <format>
#include <reliquary/keywords.hpp>

#include "graph/members.hpp"
#include "graph/text.hpp"
#include "support/type_keywords.hpp"

namespace reliquary::resolve {
namespace {

bool has_member(const GraphBuilder& builder, ObjectId object, std::string_view name) {
  const ObjectId subject = builder.catalog().find_final_target(object).first;
  return subject && find_member_by_name(builder.data(), subject, name).member;
}

}  // namespace

ObjectId find_adjacent_owner(const GraphBuilder& builder, ObjectId declaring_object,
                             std::string_view name, SourceRange range) {
  const GraphCatalog& catalog = builder.catalog();
  const FileInfo& file = catalog[catalog[declaring_object].file];
  const auto& objects = file.parsed->objects;
  const auto below = std::ranges::upper_bound(
      objects.begin() + (declaring_object.index - file.first_object + 1), objects.end(),
      range.begin, {}, [](const declarations::Object& object) { return object.name.range.begin; });
  ObjectId inner;
  ObjectId above{file.first_object + static_cast<std::uint32_t>(below - objects.begin()) - 1};
  for (; above && above != declaring_object; above = catalog[above].enclosing) {
    if (has_member(builder, above, name)) inner = above;
  }
  if (above && inner) return inner;
  const ObjectId enclosing = catalog[declaring_object].enclosing;
  return enclosing && has_member(builder, enclosing, name) ? enclosing : ObjectId{};
}

void report_outdented(GraphBuilder& builder, ObjectId declaring_object, SourceRange misindented,
                      SourceRange empty_key) {
  const auto text = [&](SourceRange range) {
    return quote_code(builder.catalog()
                          .parsed(declaring_object)
                          .source_text.substr(range.begin, range.end - range.begin));
  };
  builder.edit(declaring_object).has_invalid_value = true;
  builder
      .error("indentation", builder.catalog().span(declaring_object, misindented),
             std::format("{} has the same indentation as {}, which is empty", text(misindented),
                         text(empty_key)))
      .label(std::format("indent it further than {}, with the lines that go with it",
                         text(empty_key)));
}

bool report_if_overindented(GraphBuilder& builder, ObjectId declaring_object,
                            std::string_view member, std::string_view key, SourceRange range) {
  ObjectId owner = declaring_object;
  if (key == "is" || key == "patch" || !support::is_keyword(key, keywords::object_keys)) {
    while (owner && !has_member(builder, owner, key)) owner = builder.catalog()[owner].enclosing;
  }
  if (!owner) return false;
  builder.edit(declaring_object).has_invalid_value = true;
  builder.edit(owner).mark_invalid();
  builder
      .error("indentation", builder.catalog().span(declaring_object, range),
             std::format("{} belongs to {}, but is inside the value of `{}`", quote_code(key),
                         builder.name(owner), member))
      .label("indent it less, or move it out of the braces");
  return true;
}

}  // namespace reliquary::resolve
