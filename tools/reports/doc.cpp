#include <format>
#include <map>
#include <ostream>
#include <reliquary/mods.hpp>
#include <set>

#include "common/progress.hpp"
#include "reports/assets.hpp"
#include "reports/commands.hpp"
#include "reports/objects.hpp"
#include "reports/site/icons.hpp"
#include "reports/site/output_directory.hpp"
#include "reports/site/pages.hpp"

namespace reliquary::tools::reports {
namespace {

void stage_icons(const LoadResult& loaded, const std::vector<ModLocation>& locations,
                 site::SiteIndex& index, site::OutputDirectory& output, Console& console) {
  const Graph& graph = loaded.graph();
  std::set<std::string_view> single_file_mods;
  for (const ModLocation& mod : locations) {
    if (mod.is_single_file) single_file_mods.insert(mod.name);
  }
  std::map<std::pair<ModId, std::string_view>, std::string> urls;
  for (const ObjectId object : list_objects(graph)) {
    const Value file = graph.value(object, builtin::member::entity_icon);
    if (file.kind() != Value::Kind::file) continue;
    auto [url, is_new] = urls.try_emplace({file.file_mod(), file.as_text()});
    if (is_new) {
      const Expected<std::string> icon =
          single_file_mods.contains(graph.mods()[file.file_mod().index].name)
              ? Error{"a single-file mod owns no other file; put both in a directory, and give its path"}
              : site::render_icon_file(loaded, file);
      if (icon) {
        url->second = std::format("icons/{}.svg", urls.size());
        output.stage_file(url->second, *icon);
      } else {
        console.err << escape_control_characters(
                           std::format("warning: the icon `{}` of `{}` is omitted: {}",
                                       file.as_text(), graph.name(object), icon.error()))
                    << '\n';
      }
    }
    index.set_icon_url(object, url->second);
  }
}

void stage_pages(const site::SiteIndex& index, site::OutputDirectory& output, Console& console) {
  const Graph& graph = index.get_graph();
  Progress progress{console, "Writing pages"};
  for (const ObjectId object : list_objects(graph)) {
    if (output.has_failed()) return;
    progress.set_message(
        std::format("Writing page {} of {}", object.index + 1, graph.object_count()));
    output.stage_file(index.get_url(object), site::render_object_page(index, object));
  }
  for (ModId mod{0}; mod.index < graph.mods().size(); ++mod.index) {
    output.stage_file(index.get_url(mod), site::render_mod_page(index, mod));
  }
  output.stage_file("style.css", get_site_style());
  output.stage_file("search.js", get_search_script());
  output.stage_file("search-index.js", site::render_search_index(index));
  output.stage_file("index.html", site::render_index_page(index));
}

}  // namespace

int run_doc(const DocOptions& options, Console& console) {
  const LoadResult loaded = load_mods(options.mods, console);
  if (!loaded) return report_errors(loaded.diagnostics(), console);
  const auto locations =
      locate_mods(options.mods.paths, options.mods.mod_search_paths, loaded.files());
  if (!locations) return report_usage_error(locations.error(), console);

  const std::string& path = options.output_directory;
  site::OutputDirectory output{path};
  site::SiteIndex index{loaded.graph()};
  stage_icons(loaded, *locations, index, output, console);
  stage_pages(index, output, console);
  if (const Expected<void> committed = output.commit(); !committed) {
    return report_usage_error(committed.error(), console);
  }
  console.out << escape_control_characters(
                     std::format("Open {}{}index.html", path, path.ends_with('/') ? "" : "/"))
              << '\n';
  return exit_success;
}

}  // namespace reliquary::tools::reports
