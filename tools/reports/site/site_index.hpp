#pragma once

#include <map>
#include <reliquary/graph.hpp>
#include <reliquary/tooltip.hpp>
#include <span>
#include <string>
#include <vector>

#include "reports/site/html.hpp"

namespace reliquary::tools::reports::site {

// The URL of each page and the reverse references between objects. URLs are relative to the site's
// root. Rendered links work from `pages/`, unless `root` gives another path to the root.
class SiteIndex {
 public:
  struct Use {
    ObjectId user;
    MemberId member;

    bool operator==(const Use&) const = default;
  };

  explicit SiteIndex(const Graph& graph);

  [[nodiscard]] const Graph& get_graph() const { return graph_; }
  [[nodiscard]] const TooltipIndex& get_tooltip_index() const { return tooltip_index_; }
  [[nodiscard]] const std::string& get_url(ObjectId object) const {
    return records_[object.index].url;
  }
  [[nodiscard]] const std::string& get_url(ModId mod) const { return mod_urls_[mod.index]; }
  [[nodiscard]] std::span<const ObjectId> get_objects(ModId mod) const {
    return objects_by_mod_[mod.index];
  }
  // Returns the objects that have `object` as a direct parent.
  [[nodiscard]] std::span<const ObjectId> get_children(ObjectId object) const {
    return records_[object.index].children;
  }
  [[nodiscard]] std::span<const Use> get_uses(ObjectId object) const {
    return records_[object.index].uses;
  }
  // Returns the concrete objects whose `member` refers to `object`.
  [[nodiscard]] std::vector<ObjectId> find_users(ObjectId object, MemberId member) const;

  // Returns the `name` member of `object`, or else its short name.
  [[nodiscard]] std::string_view get_title(ObjectId object) const;
  // Returns the nearest built-in ancestor of `object`.
  [[nodiscard]] ObjectId get_builtin_type(ObjectId object) const;

  void set_icon_url(ObjectId object, std::string url) {
    records_[object.index].icon = std::move(url);
  }
  // Returns an empty string if `object` has no icon.
  [[nodiscard]] const std::string& get_icon_url(ObjectId object) const {
    return records_[object.index].icon;
  }
  [[nodiscard]] Html render_icon(ObjectId object, std::string_view root = "../") const;
  [[nodiscard]] Html render_link(ObjectId object) const {
    return render_link(object, graph_.short_name(object));
  }
  [[nodiscard]] Html render_link(ObjectId object, std::string_view label) const;
  [[nodiscard]] Html render_links(std::span<const ObjectId> objects) const;
  [[nodiscard]] Html render_value(Value value, std::size_t max_elements = 500) const;
  // Returns "relics/units/monk.yaml:12", which does not reveal the path of the mod.
  [[nodiscard]] Html render_location(Span span) const;

 private:
  static constexpr std::size_t max_links = 200;

  struct ObjectRecord {
    std::string url;
    std::string icon;
    std::vector<ObjectId> children;
    std::vector<Use> uses;
  };

  std::string allocate_url(std::string_view name);
  void record_terms(const Formula& formula, Use use);
  void record_uses(ObjectId object);

  const Graph& graph_;
  TooltipIndex tooltip_index_{graph_};
  std::vector<ObjectRecord> records_;
  std::vector<std::string> mod_urls_;
  std::vector<std::vector<ObjectId>> objects_by_mod_;
  std::map<std::string, int> stem_counts_;
  std::map<const void*, std::size_t> owner_counts_;  // by the storage of each long set
};

}  // namespace reliquary::tools::reports::site
