#include "reports/site/site_index.hpp"

#include <algorithm>
#include <reliquary/formula.hpp>

#include "reports/objects.hpp"

namespace reliquary::tools::reports::site {

SiteIndex::SiteIndex(const Graph& graph)
    : graph_{graph}, records_(graph.object_count()), objects_by_mod_(graph.mods().size()) {
  std::vector<ObjectId> objects = list_objects(graph);
  std::ranges::sort(objects, {}, [&](ObjectId object) { return graph.name(object); });
  for (const ObjectId object : objects) {
    records_[object.index].url = allocate_url(graph.name(object));
    objects_by_mod_[graph.mod(object).index].push_back(object);
    for (const ObjectId parent : graph.parents(object))
      records_[parent.index].children.push_back(object);
    record_uses(object);
  }
  for (const Mod& mod : graph.mods()) mod_urls_.push_back(allocate_url(mod.name + ".mod"));
}

// URLs are short and in lower case, so that they are distinct on every file system.
std::string SiteIndex::allocate_url(std::string_view name) {
  constexpr std::size_t max_stem_length = 100;
  std::string stem{name.substr(0, max_stem_length)};
  for (char& c : stem) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    if ((c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '_') c = '-';
  }
  const int count = ++stem_counts_[stem];
  return count == 1 ? std::format("pages/{}.html", stem)
                    : std::format("pages/{}.{}.html", stem, count);
}

void SiteIndex::record_terms(const Formula& formula, Use use) {
  for (const FormulaTerm& term : formula.terms()) {
    for (const ObjectId object : {term.object, term.inventory}) {
      if (!object) continue;
      std::vector<Use>& uses = records_[object.index].uses;
      if (uses.empty() || uses.back() != use) uses.push_back(use);
    }
  }
}

void SiteIndex::record_uses(ObjectId object) {
  for (const MemberId member : graph_.members(object)) {
    const auto record_use = [&](Value referenced) {
      if (const ObjectId used = referenced.as_object()) {
        records_[used.index].uses.push_back({object, member});
      }
      if (const Formula* formula = referenced.as_formula())
        record_terms(*formula, {object, member});
    };
    const Value value = graph_.value(object, member);
    // Thousands of descendants times thousands of elements would not fit in memory, nor be shown.
    if (const void* list = value.as_set().data();
        value.as_set().size() > max_links && ++owner_counts_[list] > max_links) {
      continue;
    }
    record_use(value);
    std::ranges::for_each(value.as_set(), record_use);
    for (const MapEntry& entry : value.as_map()) {
      record_use(entry.key);
      record_use(entry.value);
    }
  }
}

std::vector<ObjectId> SiteIndex::find_users(ObjectId object, MemberId member) const {
  std::vector<ObjectId> users;
  for (const Use& use : get_uses(object)) {
    if (use.member == member && !graph_.is_abstract(use.user)) users.push_back(use.user);
  }
  return users;
}

std::string_view SiteIndex::get_title(ObjectId object) const {
  const std::string_view name = graph_.value(object, builtin::member::entity_name).as_text();
  return name.empty() ? graph_.short_name(object) : name;
}

ObjectId SiteIndex::get_builtin_type(ObjectId object) const {
  if (graph_.patch_target(object)) return builtin::patch;
  const auto types = graph_.linearization(object);
  const auto builtin_type =
      std::ranges::find_if(types, [](ObjectId type) { return builtin::is_builtin(type); });
  return builtin_type == types.end() ? builtin::entity : *builtin_type;
}

Html SiteIndex::render_icon(ObjectId object, std::string_view root) const {
  const std::string& url = get_icon_url(object);
  if (url.empty()) return {};
  return Html::fill(R"(<img src="{}{}" alt="" loading="lazy">)", root, url);
}

Html SiteIndex::render_link(ObjectId object, std::string_view label) const {
  return Html::fill(R"(<a href="../{}" title="{}">{}{}</a>)", get_url(object), graph_.name(object),
                    render_icon(object), label);
}

Html SiteIndex::render_links(std::span<const ObjectId> objects) const {
  return render_list(objects, max_links, [&](ObjectId object) { return render_link(object); });
}

Html SiteIndex::render_value(Value value, std::size_t max_elements) const {
  if (value.as_object()) return render_link(value.as_object());
  if (!value.as_set().empty()) {
    return render_list(value.as_set(), max_elements,
                       [&](Value element) { return render_value(element); });
  }
  if (!value.as_map().empty()) {
    return render_list(value.as_map(), max_elements, [&](const MapEntry& entry) {
      return Html::fill("{}: {}", render_value(entry.key), render_value(entry.value));
    });
  }
  if (!value.as_text().empty()) return Html::fill("<bdi>{}</bdi>", value.as_text());
  if (const Formula* formula = value.as_formula()) {
    return Html::fill(R"(<code title="{}">{}</code>)", graph_.to_text(value), formula->text());
  }
  return value.has_value() ? Html{graph_.to_text(value)} : Html::fill("<i>no value</i>");
}

Html SiteIndex::render_location(Span span) const {
  const SourceFile file = graph_.file(span.file);
  if (file.mod == ModId{0}) return Html{"built in"};
  const Mod& mod = graph_.mods()[file.mod.index];
  std::string_view path = file.path;
  if (path.starts_with(mod.directory + '/')) path.remove_prefix(mod.directory.size() + 1);
  return Html::fill("{}/{}:{}", mod.name, path, graph_.locate(span).line);
}

}  // namespace reliquary::tools::reports::site
