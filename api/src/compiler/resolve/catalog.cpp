#include "compiler/resolve/catalog.hpp"

#include <format>

#include "graph/limits.hpp"
#include "graph/lookup.hpp"
#include "graph/members.hpp"
#include "graph/text.hpp"

namespace reliquary::resolve {
namespace {

class CatalogBuilder {
 public:
  CatalogBuilder(GraphCatalog& catalog, GraphBuilder& builder)
      : catalog_{catalog}, builder_{builder} {}

  ErrorSuppression run(std::vector<ModToResolve> mods) {
    reserve(mods);
    for (ModToResolve& mod : mods) {
      catalog_.mods.push_back(std::move(mod.mod));
      catalog_.mod_paths.emplace_back(builder_.arena().join({catalog_.mods.back().name}));
      suppression_.incomplete_mods.push_back(mod.incomplete);
      for (FileToResolve& file : mod.files) add_file(std::move(file));
      // builtin.hpp is generated from the text of `engine` without parsing it.
      RELIQUARY_ASSERT(catalog_.mods.size() > 1 ||
                       (catalog_.objects.size() == builtin::object_count &&
                        catalog_.members.size() == builtin::member_count));
    }
    for (const ObjectId object : with_aliases_) add_aliases(object);
    return std::move(suppression_);
  }

 private:
  void reserve(const std::vector<ModToResolve>& mods) {
    std::size_t objects = 0;
    std::size_t member_names = 0;
    for (const ModToResolve& mod : mods) {
      for (const FileToResolve& file : mod.files) {
        objects += file.parsed->objects.size();
        for (const auto& field : file.parsed->fields) member_names += 1 + field.aliases.count;
      }
    }
    catalog_.objects.reserve(objects);
    catalog_.object_index = HashIndex{objects};
    catalog_.member_index = HashIndex{member_names};
  }

  void add_file(FileToResolve file) {
    const FileId id{static_cast<std::uint32_t>(catalog_.files.size())};
    FileInfo& info = catalog_.files.emplace_back(
        FileInfo{.parsed = std::move(file.parsed),
                 .mod = ModId{static_cast<std::uint32_t>(catalog_.mods.size() - 1)},
                 .first_object = static_cast<std::uint32_t>(catalog_.objects.size()),
                 .directory = file.path_in_mod.substr(0, file.path_in_mod.rfind('/') + 1),
                 .scopes = {}});
    std::string_view scope = builder_.arena().join({file.name_space});
    do {
      info.scopes.emplace_back(scope);
      scope = get_qualifier(scope);
    } while (!scope.empty());
    if (!check_name_bytes(id)) {
      suppression_.incomplete_mods.back() = true;
      return;
    }
    builder_.add_states(catalog_.objects.size() + info.parsed->objects.size());
    for (const declarations::Object& object : info.parsed->objects) add_object(id, object);
  }

  // Checks the limit on all full names. A long name is repeated in each nested object's.
  bool check_name_bytes(FileId id) {
    if (name_bytes_ > limits::max_name_bytes) return false;
    const FileInfo& file = catalog_[id];
    sizes_.clear();
    for (const declarations::Object& object : file.parsed->objects) {
      const bool nested = object.enclosing != declarations::none;
      const std::size_t enclosing = nested ? sizes_[object.enclosing] : file.scopes[0].text.size();
      name_bytes_ += sizes_.emplace_back(enclosing + 1 + object.name.text.count);
      if (name_bytes_ <= limits::max_name_bytes) continue;
      builder_.error("limit", {id, object.name.range.begin, object.name.range.end},
                     "the full names of all objects together exceed the limit of 256 MiB");
      return false;
    }
    return true;
  }

  void add_object(FileId file_id, const declarations::Object& object) {
    const FileInfo& file = catalog_[file_id];
    const ObjectId id{static_cast<std::uint32_t>(catalog_.objects.size())};
    const ObjectId enclosing{object.enclosing == declarations::none
                                 ? ObjectId::none
                                 : file.first_object + object.enclosing};
    const Path scope = enclosing ? catalog_[enclosing].path() : file.scopes[0];
    const Path own{file.parsed->text(object.name)};
    const ObjectInfo& info = catalog_.objects.emplace_back(
        ObjectInfo{.name = builder_.arena().join({scope.text, ".", own.text}),
                   .name_hash = own.get_hash_in(scope),
                   .file = file_id,
                   .mod = file.mod,
                   .enclosing = enclosing});
    if (enclosing) catalog_.objects[enclosing.index].nested_name_bits |= own.get_name_bit();
    if (object.has_skipped_members) builder_.edit(id).mark_invalid();
    const ObjectId earlier{catalog_.object_index.insert(info.name_hash, id.index, [&](auto other) {
      return catalog_.objects[other].name == info.name;
    })};
    if (builtin::is_builtin(earlier) && earlier > builtin::patch) {
      const auto [hiding, is_new] = catalog_.hiding_objects.emplace(earlier, id);
      if (!is_new) report_duplicate(id, hiding->second);
    } else if (earlier) {
      report_duplicate(id, earlier);
    }
    if (object.details == declarations::none) return;
    add_members(id);
    if (catalog_.details(id).aliases.count > 0) with_aliases_.push_back(id);
  }

  void report_duplicate(ObjectId object, ObjectId earlier) {
    const bool is_in_duplicate = suppression_.duplicates.contains(catalog_[object].enclosing);
    suppression_.duplicates.insert({object, earlier});
    if (is_in_duplicate && catalog_[object].enclosing != catalog_[earlier].enclosing) return;
    const Graph& graph = builder_.graph();
    const auto is_patch = [&](ObjectId id) { return catalog_.details(id).target.text.count > 0; };
    builder_
        .error("duplicate-name", graph.span(object),
               std::format("there is already an object named {}", builder_.name(object)))
        .label(is_patch(object) || is_patch(earlier)
                   ? "a patch needs a name of its own"
                   : "rename one of the two; to change an object from elsewhere, write a patch")
        .note(builtin::is_builtin(earlier) ? "it is built in" : "it is first declared here",
              graph.span(earlier));
  }

  void add_members(ObjectId owner) {
    const ParsedFile& file = catalog_.parsed(owner);
    const auto fields = get_slice(file.fields, catalog_.details(owner).fields);
    ObjectInfo& info = catalog_.objects[owner.index];
    info.first_member = static_cast<std::uint32_t>(catalog_.members.size());
    info.member_count = static_cast<std::uint32_t>(fields.size());
    for (const declarations::Field& field : fields) {
      MemberInfo& member = catalog_.members.emplace_back();
      member.field.name = file.text(field.name).substr(0, limits::max_short_text);
      member.field.owner = owner;
      member.field.doc = file.text(field.doc);
      member.field.span = catalog_.span(owner, field.name.range);
      member.is_invalid = field.has_invalid_type;
      member.repeats_move_back = field.repeats_move_back;
      add_member_name(MemberId{static_cast<std::uint32_t>(catalog_.members.size() - 1)},
                      field.name);
    }
    MemberId member{info.first_member};
    for (const declarations::Field& field : fields) {
      for (const declarations::Token& alias : get_slice(file.tokens, field.aliases)) {
        if (!add_member_name(member, alias)) continue;
        catalog_.members[member.index].field.aliases.push_back(file.text(alias));
      }
      ++member.index;
    }
  }

  bool add_member_name(MemberId member, const declarations::Token& token) {
    const ObjectId owner = catalog_[member].field.owner;
    const std::string_view name = catalog_.parsed(owner).text(token);
    if (name.size() > limits::max_short_text) {
      builder_.error("limit", catalog_.span(owner, token.range),
                     std::format("this name is longer than the limit of {} characters for a field",
                                 format_thousands(limits::max_short_text)));
      builder_.edit(owner).has_unresolved_parents = catalog_.members[member.index].is_invalid =
          true;
      return false;
    }
    const std::uint64_t hash = hash_text(name);
    if (const MemberId taken = find_declared_member(catalog_, owner, name, hash)) {
      builder_
          .error("bad-field", catalog_.span(owner, token.range),
                 std::format("{} already has a field with the name or alias {}",
                             builder_.name(owner), quote_code(name)))
          .note("that field is declared here", catalog_[taken].field.span);
      return false;
    }
    catalog_.member_index.insert(make_member_key(owner, hash),
                                 static_cast<std::uint32_t>(catalog_.member_names.size()),
                                 [](std::uint32_t) { return false; });
    catalog_.member_names.push_back({name, member});
    return true;
  }

  void add_aliases(ObjectId object) {
    const ParsedFile& file = catalog_.parsed(object);
    const Path& mod = catalog_.mod_paths[catalog_[object].mod.index];
    for (const declarations::Token& token :
         get_slice(file.tokens, catalog_.details(object).aliases)) {
      std::string_view alias = file.text(token);
      if (!builder_.try_consume_text_budget(alias, object)) return;
      if (alias.substr(0, alias.find('.')) == mod.text && alias != mod.text &&
          !find_in_scope(catalog_, mod, Path{mod.text})) {
        alias.remove_prefix(mod.text.size() + 1);
      }
      const ObjectId present = find_in_scope(catalog_, mod, Path{alias});
      const auto [former, is_new] =
          catalog_.former_names.try_emplace(std::format("{}.{}", mod.text, alias), object);
      catalog_.former_last_parts.insert(get_last_part(alias));
      if (!present && is_new) continue;
      const ObjectId other = present ? present : former->second;
      if (other != object && catalog_[other].name == catalog_[object].name) continue;
      builder_
          .error("duplicate-name", catalog_.span(object, token.range),
                 std::format("the alias {} is already {} of {}", quote_code(alias),
                             present ? "the name" : "an alias", builder_.name(other)))
          .label("an alias is a former name, which nothing else may use")
          .note(std::format("{} is declared here", builder_.name(other)),
                builder_.graph().span(other));
    }
  }

  GraphCatalog& catalog_;
  GraphBuilder& builder_;
  ErrorSuppression suppression_;
  std::vector<ObjectId> with_aliases_;
  std::vector<std::size_t> sizes_;
  std::size_t name_bytes_ = 0;
};

}  // namespace

ErrorSuppression fill_catalog(GraphCatalog& catalog, GraphBuilder& builder,
                              std::vector<ModToResolve> mods) {
  return CatalogBuilder{catalog, builder}.run(std::move(mods));
}

}  // namespace reliquary::resolve
