#include "graph/lookup.hpp"

#include <algorithm>
#include <format>

#include "graph/text.hpp"

namespace reliquary {
namespace graph {
namespace {

std::string join_path(std::string_view scope, std::string_view name) {
  return scope.empty() ? std::string{name} : std::format("{}.{}", scope, name);
}

ObjectId find_current_or_former(const GraphCatalog& catalog, std::string_view full_name) {
  if (const ObjectId object = find_in_scope(catalog, {}, Path{full_name})) return object;
  const auto former = catalog.former_names.find(full_name);
  return former == catalog.former_names.end() ? ObjectId{} : former->second;
}

// Resolves one part at a time, because an alias also covers nested objects, which can have their
// own aliases.
ObjectId find_through_aliases(const GraphCatalog& catalog, std::string_view full_name) {
  constexpr std::ptrdiff_t max_parts = 256;
  if (std::ranges::count(full_name, '.') > max_parts) return {};
  ObjectId object;
  std::string scope;
  for (std::size_t begin = 0; begin <= full_name.size();) {
    const std::size_t end = std::min(full_name.find('.', begin), full_name.size());
    scope = join_path(scope, full_name.substr(begin, end - begin));
    object = find_current_or_former(catalog, full_name.substr(0, end));
    if (!object) object = find_current_or_former(catalog, scope);
    if (object) scope = catalog[object].name;
    begin = end + 1;
  }
  return object;
}

bool has_former_part(const GraphCatalog& catalog, std::string_view name) {
  if (catalog.former_last_parts.empty()) return false;
  for (; !name.empty(); name = get_qualifier(name)) {
    if (catalog.former_last_parts.contains(get_last_part(name))) return true;
  }
  return false;
}

// Returns the object of a mod that has the full name of the built-in `object`, or else `object`.
ObjectId get_hiding_object(const GraphCatalog& catalog, ObjectId object) {
  const auto found = catalog.hiding_objects.find(object);
  return found == catalog.hiding_objects.end() ? object : found->second;
}

class NameSearch {
 public:
  NameSearch(const GraphData& graph, std::string_view name, const LookupQuery& query)
      : graph_{graph},
        catalog_{*graph.catalog},
        query_{query},
        name_{name},
        may_be_former_{has_former_part(catalog_, name)},
        bits_{may_be_former_ || name.contains('.') ? ~std::uint32_t{0} : name_.get_name_bit()} {}

  LookupResult run() {
    const FileId file = query_.inside ? catalog_[query_.inside].file : query_.file;
    const bool by_path =
        file && catalog_[file].parsed->language->lookup == LanguageOptions::Lookup::by_path;
    if (!by_path || !search_by_path(catalog_[file])) search_by_type();
    return found_;
  }

 private:
  // The first object with the name ends the search, whatever its type.
  bool search_by_path(const FileInfo& file) {
    const auto is_match = [&](const Path& scope) {
      // A namespace named `engine` contains the built-in objects, which are searched last.
      if (scope.text == catalog_.mod_paths[0].text &&
          builtin::is_builtin(find_unhidden(scope, name_)))
        return false;
      try_scope(scope);
      return found_.object || found_.type_mismatch;
    };
    for (ObjectId enclosing = query_.inside; enclosing; enclosing = catalog_[enclosing].enclosing) {
      if ((catalog_[enclosing].nested_name_bits & bits_) != 0 &&
          is_match(catalog_[enclosing].path()))
        return true;
    }
    if (std::ranges::any_of(file.scopes, is_match) || is_match({})) return true;
    const std::string_view first = name_.text.substr(0, name_.text.find('.'));
    const auto import = file.imports.find(first);
    if (import == file.imports.end()) return false;
    const std::string full = std::format("{}{}", import->second, name_.text.substr(first.size()));
    try_scope({}, Path{full}, has_former_part(catalog_, full));
    return found_.object || found_.type_mismatch;
  }

  // A nested match does not end the search, because a second match in a mod makes the name
  // ambiguous.
  void search_by_type() {
    for (ObjectId enclosing = query_.inside; enclosing; enclosing = catalog_[enclosing].enclosing) {
      if ((catalog_[enclosing].nested_name_bits & bits_) != 0)
        try_scope(catalog_[enclosing].path());
    }
    if (try_scope(catalog_.mod_paths.at(query_.mod.index))) return;
    bool is_in_dependency = false;
    for (const ModId required : catalog_.mods[query_.mod.index].required) {
      if (required.index != 0) is_in_dependency |= try_scope(catalog_.mod_paths[required.index]);
    }
    if (is_in_dependency) return;
    if (!(found_.object && has_expected_type(found_.object)) && try_scope(catalog_.mod_paths[0]))
      return;
    if (name_.text.contains('.')) try_scope({});
  }

  [[nodiscard]] ObjectId find_unhidden(const Path& scope, const Path& name) const {
    const ObjectId object = find_in_scope(catalog_, scope, name);
    const ObjectId hiding = get_hiding_object(catalog_, object);
    return hiding != object && is_visible(catalog_, catalog_[hiding].mod, query_.mod) ? hiding
                                                                                      : object;
  }

  bool try_scope(const Path& scope) { return try_scope(scope, name_, may_be_former_); }

  bool try_scope(const Path& scope, const Path& name, bool may_be_former) {
    ObjectId object = find_unhidden(scope, name);
    const bool former = !object && may_be_former;
    if (former) object = find_through_aliases(catalog_, join_path(scope.text, name.text));
    if (!object || object == query_.excluded) return false;
    if (!is_visible(catalog_, catalog_[object].mod, query_.mod)) {
      found_.inaccessible_match = object;
      return false;
    }
    if (!has_expected_type(object) && !graph_[object].has_unresolved_parents) {
      if (!found_.type_mismatch) found_.type_mismatch = object;
      return false;
    }
    if (!found_.object || (!has_expected_type(found_.object) && has_expected_type(object))) {
      found_.object = object;
      found_.through_alias = former;
    } else if (object != found_.object && !found_.ambiguous_match && has_expected_type(object)) {
      found_.ambiguous_match = object;
    }
    return true;
  }

  [[nodiscard]] bool has_expected_type(ObjectId object) const {
    return !query_.expected_type || graph_.is_a(object, query_.expected_type);
  }

  const GraphData& graph_;
  const GraphCatalog& catalog_;
  const LookupQuery& query_;
  Path name_;
  bool may_be_former_;
  std::uint32_t bits_;
  LookupResult found_;
};

}  // namespace

ObjectId find_in_scope(const GraphCatalog& catalog, const Path& scope, const Path& name) {
  const std::size_t size = name.text.size() + (scope.text.empty() ? 0 : scope.text.size() + 1);
  return ObjectId{catalog.object_index.find(name.get_hash_in(scope), [&](std::uint32_t index) {
    const std::string_view full = catalog.objects[index].name;
    return full.size() == size && full.starts_with(scope.text) && ends_with_parts(full, name.text);
  })};
}

bool is_visible(const GraphCatalog& catalog, ModId mod, ModId from) {
  const std::vector<ModId>& required = catalog.mods.at(from.index).required;
  return mod == from || mod.index == 0 || std::ranges::contains(required, mod);
}

LookupResult look_up_name(const GraphData& graph, std::string_view name, const LookupQuery& query) {
  return NameSearch{graph, name, query}.run();
}

std::string_view get_shortest_name(const GraphData& graph, ObjectId object,
                                   const LookupQuery& query) {
  const std::string_view full = (*graph.catalog)[object].name;
  for (std::string_view enclosing = get_qualifier(full); !enclosing.empty();
       enclosing = get_qualifier(enclosing)) {
    const std::string_view name = full.substr(enclosing.size() + 1);
    const LookupResult found = look_up_name(graph, name, query);
    if (found.object == object && !found.ambiguous_match) return name;
  }
  return full;
}

NameSuggester::NameSuggester(const GraphData& graph, const LookupQuery& query, std::size_t count)
    : catalog_{graph.catalog.get()} {
  for (ObjectId object{0}; object.index < count; ++object.index) {
    const ObjectInfo& info = (*catalog_)[object];
    if (!is_visible(*catalog_, info.mod, query.mod)) continue;
    if (query.expected_type && !graph.is_a(object, query.expected_type)) continue;
    objects_.push_back(object);
    last_parts_.push_back(get_last_part(info.name));
  }
}

ObjectId NameSuggester::find_first_mod_object() const {
  const auto first = std::ranges::lower_bound(objects_, ObjectId{builtin::object_count});
  return first == objects_.end() ? ObjectId{} : *first;
}

ObjectId NameSuggester::find_closest(std::string_view name, ObjectId excluded) const {
  std::vector<std::string_view> others;
  if (const auto found = std::ranges::lower_bound(objects_, excluded);
      found != objects_.end() && *found == excluded) {
    others = last_parts_;
    others[static_cast<std::size_t>(found - objects_.begin())] = {};
  }
  const std::vector<std::string_view>& parts = others.empty() ? last_parts_ : others;
  std::string_view part = get_last_part(name);
  if (!std::ranges::contains(parts, part)) part = find_match_or_completion(part, parts);
  if (part.empty()) return {};
  // Among equal names, prefer one with a qualifier similar to the written one, then the least
  // nested.
  const std::string_view enclosing = get_last_part(get_qualifier(name));
  const auto distance = [&](ObjectId object) {
    const std::string_view full = (*catalog_)[object].name;
    const std::string_view candidate_qualifier = get_last_part(get_qualifier(full));
    const bool is_similar = candidate_qualifier == enclosing ||
                            !find_closest_match(enclosing, {&candidate_qualifier, 1}).empty();
    return std::tuple{!is_similar, std::ranges::count(full, '.'), full};
  };
  ObjectId best;
  for (std::size_t index = 0; index < objects_.size(); ++index) {
    if (parts[index] != part) continue;
    if (!best || distance(objects_[index]) < distance(best)) best = objects_[index];
  }
  return best;
}

}  // namespace graph

ObjectId Graph::find_object(std::string_view full_name) const {
  const graph::GraphCatalog& catalog = *data_->catalog;
  const ObjectId object = graph::find_in_scope(catalog, {}, graph::Path{full_name});
  if (object || !graph::has_former_part(catalog, full_name))
    return graph::get_hiding_object(catalog, object);
  return graph::find_through_aliases(catalog, full_name);
}

ObjectId Graph::resolve_name_in_file(std::string_view name, FileId file, ObjectId inside,
                                     ObjectId expected_type) const {
  const graph::LookupResult found = graph::look_up_name(*data_, name,
                                                        {.mod = (*data_->catalog)[file].mod,
                                                         .inside = inside,
                                                         .expected_type = expected_type,
                                                         .file = file});
  return found.ambiguous_match ? ObjectId{} : found.object;
}

ObjectId Graph::find_declared_object(std::string_view name, FileId file, ObjectId enclosing) const {
  const graph::GraphCatalog& catalog = *data_->catalog;
  const graph::Path scope = enclosing ? catalog[enclosing].path() : catalog[file].scopes[0];
  const ObjectId found = graph::find_in_scope(catalog, scope, graph::Path{name});
  const ObjectId object = file.index == 0 ? found : graph::get_hiding_object(catalog, found);
  const bool is_match =
      object && catalog[object].file == file && catalog[object].enclosing == enclosing;
  return is_match ? object : ObjectId{};
}

std::vector<VisibleName> Graph::get_visible_names(FileId file, ObjectId inside,
                                                  ObjectId expected_type,
                                                  std::string_view qualifier) const {
  const graph::GraphCatalog& catalog = *data_->catalog;
  std::vector<VisibleName> names;
  for (ObjectId object{0}; object.index < object_count(); ++object.index) {
    if (!graph::is_visible(catalog, mod(object), catalog[file].mod)) continue;
    if (expected_type && !is_a(object, expected_type)) continue;
    const std::string_view full = name(object);
    for (std::string_view rest = full; !rest.empty();) {
      rest = graph::get_qualifier(rest);
      std::string candidate{qualifier};
      candidate += full.substr(rest.empty() ? 0 : rest.size() + 1);
      if (resolve_name_in_file(candidate, file, inside, expected_type) != object) continue;
      names.push_back({std::move(candidate), object});
      break;
    }
  }
  return names;
}

Expected<ObjectId> Graph::resolve_name_in_mod(std::string_view name, ModId mod,
                                              ObjectId expected_type) const {
  graph::LookupQuery query{.mod = mod, .expected_type = expected_type};
  graph::LookupResult found = graph::look_up_name(*data_, name, query);
  if (!found.object && found.type_mismatch) found = graph::look_up_name(*data_, name, {.mod = mod});
  if (found.ambiguous_match) {
    return Error{std::format("`{}` could mean `{}` or `{}`; write one of those", name,
                             this->name(found.object), this->name(found.ambiguous_match))};
  }
  if (found.object) return found.object;
  if (found.inaccessible_match) {
    return Error{std::format("`{}` is in the mod `{}`, which `{}` does not require", name,
                             mods()[this->mod(found.inaccessible_match).index].name,
                             mods()[mod.index].name)};
  }
  const ObjectId suggestion =
      graph::NameSuggester{*data_, query, object_count()}.find_closest(name);
  return Error{std::format(
      "there is no object named `{}`{}", name,
      graph::format_suggestion(
          suggestion ? graph::get_shortest_name(*data_, suggestion, query) : "", "; "))};
}

}  // namespace reliquary
