#include <format>

#include "compiler/resolve/stages.hpp"
#include "graph/text.hpp"

namespace reliquary::resolve {
namespace {

class ImportResolver {
 public:
  ImportResolver(GraphCatalog& catalog, GraphBuilder& builder, NameResolver& names)
      : catalog_{catalog}, builder_{builder}, names_{names} {
    for (const FileInfo& file : catalog.files) {
      for (const Path& scope : file.scopes) namespaces_.emplace(scope.text, file.mod);
    }
  }

  void resolve(FileId id) {
    FileInfo& file = catalog_.files[id.index];
    std::map<std::string_view, Span> aliases;
    for (const declarations::Import& import : file.parsed->imports) {
      const std::string_view path = file.parsed->text(import.path);
      const std::string_view alias = file.parsed->text(import.alias);
      const std::string_view full =
          resolve_path(id, path, {id, import.path.range.begin, import.path.range.end});
      if (full.empty())
        names_.suppress_import(id, alias.empty() ? path.substr(0, path.find('.')) : alias);
      if (alias.empty()) continue;
      const Span location{id, import.alias.range.begin, import.alias.range.end};
      if (const auto [earlier, is_new] = aliases.emplace(alias, location); !is_new) {
        builder_
            .error("duplicate-name", location,
                   std::format("another import is already named {}", quote_code(alias)))
            .label("choose another name after `as`")
            .note("it is first used here", earlier->second);
        names_.suppress_import(id, alias);
      } else if (!full.empty()) {
        file.imports.emplace(alias, full);
      }
    }
    for (const declarations::Object& object : file.parsed->objects) {
      const auto alias = aliases.find(file.parsed->text(object.name));
      if (alias == aliases.end()) continue;
      builder_
          .error(
              "duplicate-name", {id, object.name.range.begin, object.name.range.end},
              std::format("an import of this file is already named {}", quote_code(alias->first)))
          .label("rename the object, or choose another name after `as`")
          .note("the import is named here", alias->second);
    }
  }

 private:
  // Returns the full name of the imported directory, file or object, or an empty view after an
  // error. `path` may omit the file's own mod.
  std::string_view resolve_path(FileId file, std::string_view path, Span location) {
    const ModId mod = catalog_[file].mod;
    const std::string in_mod = std::format("{}.{}", catalog_.mods[mod.index].name, path);
    ModId inaccessible_mod;
    for (const std::string_view full : {std::string_view{in_mod}, path}) {
      for (auto name_space = namespaces_.lower_bound({full, ModId{0}});
           name_space != namespaces_.end() && name_space->first == full; ++name_space) {
        if (is_visible(catalog_, name_space->second, mod)) return name_space->first;
        inaccessible_mod = name_space->second;
      }
      const ObjectId object = builder_.graph().find_object(full);
      if (!object) continue;
      if (!is_visible(catalog_, catalog_[object].mod, mod)) {
        inaccessible_mod = catalog_[object].mod;
        continue;
      }
      names_.record({.span = location, .from = {}, .object = object, .member = {}});
      return catalog_[object].name;
    }
    if (inaccessible_mod) {
      names_.report_not_required(location, path, inaccessible_mod, mod);
    } else if (!names_.is_suppressed(mod, path)) {
      builder_
          .error(
              "unknown-name", location,
              std::format("there is no file, directory or object {} to import", quote_code(path)))
          .label("write its path with dots between the parts, and without the extension")
          .suggest(location, suggest_path(mod, path), false);
    }
    return {};
  }

  std::string_view suggest_path(ModId mod, std::string_view path) {
    if (!names_.try_consume_comparisons(namespaces_.size() * 2)) return {};
    const std::string own = catalog_.mods[mod.index].name + '.';
    std::vector<std::string_view> candidates;
    for (const auto& [name_space, owner] : namespaces_) {
      if (!is_visible(catalog_, owner, mod)) continue;
      candidates.push_back(name_space);
      if (name_space.starts_with(own)) candidates.push_back(name_space.substr(own.size()));
    }
    return find_closest_match(path, candidates);
  }

  GraphCatalog& catalog_;
  GraphBuilder& builder_;
  NameResolver& names_;
  std::set<std::pair<std::string_view, ModId>> namespaces_;
};

}  // namespace

void resolve_imports(GraphCatalog& catalog, GraphBuilder& builder, NameResolver& names) {
  std::optional<ImportResolver> imports;
  for (FileId file{0}; file.index < catalog.files.size(); ++file.index) {
    if (catalog[file].parsed->imports.empty()) continue;
    if (!imports) imports.emplace(catalog, builder, names);
    imports->resolve(file);
  }
}

}  // namespace reliquary::resolve
