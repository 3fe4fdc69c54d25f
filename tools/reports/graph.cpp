#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphviz.hpp>
#include <format>
#include <map>

#include "reports/commands.hpp"
#include "reports/objects.hpp"

namespace reliquary::tools::reports {
namespace {

namespace member = builtin::member;

// A label's backslash starts an escape, and its ampersand an entity. Boost escapes only quotes.
std::string format_label(std::string_view text) {
  std::string quoted = "label=\"";
  for (const char c : escape_control_characters(text)) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
    if (c == '&') quoted += "amp;";
  }
  return quoted + '"';
}

class DotGraph {
 public:
  explicit DotGraph(std::string_view direction) : direction_{direction} {}

  [[nodiscard]] bool has_node(std::uint32_t key) const { return vertices_.contains(key); }
  void add_node(std::uint32_t key, std::string attributes) {
    vertices_.emplace(key, boost::add_vertex(Element{std::move(attributes)}, graph_));
  }
  void add_edge(std::uint32_t from, std::uint32_t to, std::string attributes = "") {
    boost::add_edge(vertices_.at(from), vertices_.at(to), Element{std::move(attributes)}, graph_);
  }

  void write(std::ostream& stream) const {
    const auto write_attributes = [this](std::ostream& out, auto part) {
      if (!graph_[part].attributes.empty()) out << '[' << graph_[part].attributes << ']';
    };
    boost::write_graphviz(
        stream, graph_, write_attributes, write_attributes, [this](std::ostream& out) {
          out << "rankdir=" << direction_ << ";\nnode [shape=box, fontname=Helvetica];\n"
              << "edge [fontname=Helvetica, fontsize=10];\n";
        });
  }

 private:
  struct Element {
    std::string attributes;
  };

  std::string_view direction_;
  boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS, Element, Element> graph_;
  std::map<std::uint32_t, std::size_t> vertices_;
};

// Returns false if `object` already has a node.
bool add_object(DotGraph& dot, const Graph& graph, ObjectId object) {
  if (dot.has_node(object.index)) return false;
  std::string attributes = format_label(graph.name(object));
  if (graph.is_abstract(object)) attributes += ", style=dashed";
  if (!is_requested(graph, object)) attributes += ", color=gray45, fontcolor=gray45";
  if (graph.is_a(object, builtin::item)) attributes += ", shape=ellipse";
  if (graph.is_a(object, builtin::inventory)) attributes += ", shape=folder";
  if (graph.patch_target(object)) attributes += ", shape=note";
  dot.add_node(object.index, std::move(attributes));
  return true;
}

// Draws `roots` and every object that is reachable from them through `visit_edges`.
template <class EdgeVisitor>
DotGraph draw_reachable(const Graph& graph, std::vector<ObjectId> roots, std::string_view direction,
                        EdgeVisitor visit_edges) {
  DotGraph dot{direction};
  for (const ObjectId root : roots) add_object(dot, graph, root);
  while (!roots.empty()) {
    const ObjectId from = roots.back();
    roots.pop_back();
    visit_edges(from, [&](ObjectId to, std::string attributes) {
      if (add_object(dot, graph, to)) roots.push_back(to);
      dot.add_edge(from.index, to.index, std::move(attributes));
    });
  }
  return dot;
}

DotGraph draw_inheritance(const Graph& graph) {
  std::vector<ObjectId> roots = list_objects(graph);
  std::erase_if(roots, [&](ObjectId object) { return !is_requested(graph, object); });
  return draw_reachable(graph, std::move(roots), "RL", [&](ObjectId object, auto add_edge_to) {
    if (const ObjectId target = graph.patch_target(object))
      add_edge_to(target, "label=patches, style=dotted");
    for (const ObjectId parent : graph.parents(object)) {
      if (parent != builtin::patch) add_edge_to(parent, "arrowhead=empty");
    }
  });
}

std::vector<ObjectId> list_inventories(const Graph& graph, ObjectId object, MemberId list) {
  std::vector<ObjectId> abilities = list_referenced_objects(graph, object, list);
  std::erase_if(abilities,
                [&](ObjectId ability) { return !graph.is_a(ability, builtin::inventory); });
  return abilities;
}

DotGraph draw_holders(const Graph& graph) {
  std::vector<ObjectId> roots = list_objects(graph);
  std::erase_if(roots, [&](ObjectId object) {
    return !is_concrete(graph, object, builtin::game_entity) ||
           list_inventories(graph, object, member::game_entity_abilities).empty();
  });
  return draw_reachable(graph, std::move(roots), "LR", [&](ObjectId object, auto add_edge_to) {
    for (const ObjectId inventory :
         list_inventories(graph, object, member::game_entity_abilities)) {
      const std::int64_t slots = graph.value(inventory, member::inventory_slots).as_int();
      add_edge_to(inventory, format_label(format_count(static_cast<std::size_t>(slots), "slot")));
    }
    for (const auto& [item, entry] : get_entries_by_item(graph, object)) {
      add_edge_to(item, "");
      for (const ObjectId enabled :
           list_inventories(graph, entry, member::entry_enable_abilities)) {
        add_edge_to(enabled, format_label(std::format("with {}", graph.short_name(item))) +
                                 ", style=dashed");
      }
    }
  });
}

DotGraph draw_mods(const Graph& graph) {
  DotGraph dot{"RL"};
  for (std::uint32_t index = 1; index < graph.mods().size(); ++index) {
    const Mod& mod = graph.mods()[index];
    dot.add_node(index, format_label(std::format("{}. {} {}", index, mod.name, mod.version)));
    for (const ModId base : mod.required) {
      if (dot.has_node(base.index)) dot.add_edge(index, base.index, "label=requires");
    }
    for (const ModId base : mod.after) {
      if (dot.has_node(base.index)) dot.add_edge(index, base.index, "label=after, style=dashed");
    }
  }
  return dot;
}

}  // namespace

int run_graph(const GraphOptions& options, Console& console) {
  const LoadResult loaded = load_mods(options.mods, console);
  if (!loaded) return report_errors(loaded.diagnostics(), console);
  const auto draw = options.kind == GraphKind::mods      ? draw_mods
                    : options.kind == GraphKind::holders ? draw_holders
                                                         : draw_inheritance;
  draw(loaded.graph()).write(console.out);
  return exit_success;
}

}  // namespace reliquary::tools::reports
