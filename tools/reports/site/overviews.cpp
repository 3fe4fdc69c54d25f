#include <algorithm>

#include "common/console.hpp"
#include "common/json.hpp"
#include "reports/objects.hpp"
#include "reports/site/pages.hpp"

namespace reliquary::tools::reports::site {
namespace {

// A narrow tile breaks a long name after a dot.
Html render_breakable_name(std::string_view name) {
  Html html;
  for (auto dot = name.find('.'); dot != name.npos; dot = name.find('.')) {
    html += Html::fill("{}.<wbr>", name.substr(0, dot));
    name.remove_prefix(dot + 1);
  }
  return html += Html{name};
}

Html render_tiles(const SiteIndex& index, std::vector<ObjectId> objects, std::string_view root) {
  std::ranges::stable_sort(objects, {}, [&](ObjectId object) { return index.get_title(object); });
  Html list;
  for (const ObjectId object : objects) {
    list +=
        Html::fill("<li><a href=\"{}{}\" title=\"{}\">{}<bdi>{}</bdi></a></li>\n", root,
                   index.get_url(object), index.get_graph().name(object),
                   index.render_icon(object, root), render_breakable_name(index.get_title(object)));
  }
  return Html::fill("<ul class=\"tiles\">\n{}</ul>\n", list);
}

std::map<ObjectId, std::vector<ObjectId>> group_by_builtin_type(const SiteIndex& index, ModId mod) {
  std::map<ObjectId, std::vector<ObjectId>> groups;
  for (const ObjectId object : index.get_objects(mod))
    groups[index.get_builtin_type(object)].push_back(object);
  return groups;
}

Html render_mod_link(const SiteIndex& index, ModId mod, std::string_view root) {
  return Html::fill(R"(<a href="{}{}">{}</a>)", root, index.get_url(mod),
                    index.get_graph().mods()[mod.index].name);
}

Html render_mod_summary(const SiteIndex& index, const Mod& mod, std::string_view root) {
  Html summary;
  if (!mod.description.empty())
    summary += Html::fill("<p class=\"prose\">{}</p>\n", mod.description);
  if (!mod.required.empty()) {
    summary += Html::fill("<p>Requires {}</p>\n",
                          render_list(mod.required, mod.required.size(), [&](ModId base) {
                            return render_mod_link(index, base, root);
                          }));
  }
  return summary;
}

// Lists the objects that players look up. The mod's own page has the rest.
Html render_highlights(const SiteIndex& index, ModId mod) {
  constexpr std::size_t max_tiles = 60;
  auto groups = group_by_builtin_type(index, mod);
  Html body;
  for (const ObjectId kind :
       {builtin::item, builtin::unit, builtin::building, builtin::tech, builtin::patch}) {
    std::vector<ObjectId>& objects = groups[kind];
    std::erase_if(objects, [&](ObjectId object) {
      const Graph& graph = index.get_graph();
      return graph.patch_target(object) ? bool{graph.get_enclosing_object(object)}
                                        : graph.is_abstract(object);
    });
    if (objects.empty()) continue;
    objects.resize(std::min(objects.size(), max_tiles));
    body += Html::fill("<h3>{}{}</h3>\n{}", index.get_graph().short_name(kind),
                       kind == builtin::patch ? "es" : "s", render_tiles(index, objects, ""));
  }
  return body.empty() ? body : Html::fill("<div class=\"shelves\">\n{}</div>\n", body);
}

}  // namespace

std::string render_index_page(const SiteIndex& index) {
  const auto mods = index.get_graph().mods();
  Html body;
  for (std::uint32_t position = 1; position <= mods.size(); ++position) {
    const ModId id{static_cast<std::uint32_t>(position % mods.size())};  // `engine` comes last
    const Mod& mod = mods[id.index];
    body += Html::fill(
        "<section class=\"mod\"><h2>{} <small>{}</small></h2>\n{}{}"
        "<p><a href=\"{}\">See all: {}</a></p></section>\n",
        render_mod_link(index, id, ""), id.index == 0 ? "built in" : mod.version,
        render_mod_summary(index, mod, ""), render_highlights(index, id), index.get_url(id),
        format_count(index.get_objects(id).size(), "object"));
  }
  return render_page(
      "Mods", "",
      Html::fill(
          R"(<div id="found" hidden><h1>Search</h1><p id="count" role="status"></p><ul id="results"></ul></div>
<div id="contents"><h1>Mods</h1>
{}</div>
<script src="search-index.js"></script>
<script src="search.js"></script>
)",
          body));
}

std::string render_mod_page(const SiteIndex& index, ModId id) {
  const Mod& mod = index.get_graph().mods()[id.index];
  Html body = Html::fill("<h1>{} <small>{}</small></h1>\n{}", mod.name, mod.version,
                         render_mod_summary(index, mod, "../"));
  for (const auto& [kind, objects] : group_by_builtin_type(index, id)) {
    body += render_section(index.get_graph().short_name(kind), render_tiles(index, objects, "../"));
  }
  return render_page(mod.name, "../", body);
}

std::string render_search_index(const SiteIndex& index) {
  const Graph& graph = index.get_graph();
  std::string script = "window.searchIndex = [\n";
  for (const ObjectId object : list_objects(graph)) {
    const std::string text =
        std::format("{} {}", graph.value(object, builtin::member::entity_description).as_text(),
                    graph.doc(object));
    script += std::format("[{},{},{},{},{},{}],\n", to_json_string(graph.name(object)),
                          to_json_string(index.get_title(object)),
                          to_json_string(graph.short_name(index.get_builtin_type(object))),
                          to_json_string(index.get_url(object)), to_json_string(text),
                          to_json_string(index.get_icon_url(object)));
  }
  return script + "];\n";
}

}  // namespace reliquary::tools::reports::site
