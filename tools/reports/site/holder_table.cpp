#include <algorithm>
#include <reliquary/items.hpp>
#include <reliquary/tooltip.hpp>
#include <set>

#include "common/console.hpp"
#include "reports/objects.hpp"
#include "reports/site/pages.hpp"

namespace reliquary::tools::reports::site {
namespace {

namespace member = builtin::member;

// An item that fits anywhere would otherwise list every entity of a large game.
constexpr std::size_t max_rows = 100;

struct Placement {
  ObjectId holder;
  ObjectId inventory;  // invalid if the holder only uses the item as a pile
  ObjectId entry;
  ObjectId enabler;  // the entry that enables the inventory, unless it is the holder's own
};

// Adds each holder that has the ability `inventory`, or can enable it. Returns false once
// `max_rows` is reached.
bool add_holders(const SiteIndex& index, ObjectId inventory, ObjectId entry,
                 std::vector<Placement>& placements) {
  std::set<ObjectId> visited{inventory};
  std::set<ObjectId> holders;
  std::vector<std::pair<ObjectId, ObjectId>> queue{{inventory, {}}};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [outer, enabler] = queue[next];
    for (const ObjectId holder : index.find_users(outer, member::game_entity_abilities)) {
      if (placements.size() == max_rows) return false;
      if (holders.insert(holder).second) placements.push_back({holder, inventory, entry, enabler});
    }
    for (const ObjectId enabling : index.find_users(outer, member::entry_enable_abilities)) {
      for (const ObjectId next_inventory :
           index.find_users(enabling, member::inventory_allowed_items)) {
        if (visited.insert(next_inventory).second)
          queue.emplace_back(next_inventory, enabler ? enabler : enabling);
      }
    }
  }
  return true;
}

// The most specific entries come first. Returns false if the list is truncated.
bool find_placements(const SiteIndex& index, ObjectId item, std::vector<Placement>& placements) {
  const Graph& graph = index.get_graph();
  for (const ObjectId type : graph.linearization(item)) {
    for (const ObjectId entry : index.find_users(type, member::entry_item)) {
      for (const ObjectId inventory : index.find_users(entry, member::inventory_allowed_items)) {
        if (admission::find_entry(graph, inventory, item) != entry) continue;
        if (!add_holders(index, inventory, entry, placements)) return false;
      }
    }
  }
  return true;
}

// Adds the holders that have no row yet, and that can use `item` as a pile. Returns false if the
// list is truncated.
bool add_pile_users(const SiteIndex& index, ObjectId item, std::vector<Placement>& placements) {
  const Graph& graph = index.get_graph();
  std::set<ObjectId> holders;
  for (const Placement& placement : placements) holders.insert(placement.holder);
  bool is_complete = true;
  for (const ObjectId type : graph.linearization(item)) {
    for (const ObjectId use : index.find_users(type, member::use_item)) {
      std::vector<Placement> candidates;
      is_complete &= add_holders(index, use, {}, candidates);
      for (const ObjectId equipment : index.find_users(use, member::item_equip_abilities)) {
        is_complete &= find_placements(index, equipment, candidates);
      }
      for (const Placement& candidate : candidates) {
        if (!holders.insert(candidate.holder).second) continue;
        if (make_tooltip(index.get_tooltip_index(), candidate.holder, item).lines.empty()) continue;
        if (placements.size() == max_rows) return false;
        placements.push_back({candidate.holder, {}, {}, {}});
      }
    }
  }
  return is_complete;
}

Html render_inventory(const SiteIndex& index, ObjectId item, const Placement& placement) {
  if (!placement.inventory) return Html::fill("<i>none</i>");
  const Graph& graph = index.get_graph();
  const Value own = graph.value(placement.entry, member::entry_items_per_slot);
  const Value per_slot = admission::is_unique(graph, item) ? Value::integer(1)
                         : own.is_null() ? graph.value(item, member::item_stack_size)
                                         : own;
  const std::int64_t slots = graph.value(placement.inventory, member::inventory_slots).as_int();
  Html text = Html::fill(
      R"({} <small class="line">{}, {} in each (<a href="../{}">entry</a>)</small>)",
      index.render_link(placement.inventory), format_count(static_cast<std::size_t>(slots), "slot"),
      per_slot.as_int(), index.get_url(placement.entry));
  if (placement.enabler) {
    text += Html::fill("while it holds {}",
                       index.render_value(graph.value(placement.enabler, member::entry_item)));
  }
  return text;
}

Html render_tooltip_line(const SiteIndex& index, const TooltipLine& line) {
  Html html;
  for (const TooltipPart& part : line.parts) {
    html += part.kind == TooltipPart::Kind::name      ? index.render_link(part.object, part.text)
            : part.kind == TooltipPart::Kind::formula ? Html::fill("<code>{}</code>", part.text)
                                                      : Html{part.text};
  }
  // The sentence does not name these.
  if (line.kind == TooltipLine::Kind::use || line.kind == TooltipLine::Kind::trigger) {
    html += Html::fill(" <small>({})</small>", index.render_link(line.source));
  }
  return Html::fill("<li>{}</li>", html);
}

Html render_tooltip(const SiteIndex& index, const Tooltip& tooltip) {
  if (tooltip.lines.empty()) return Html::fill("<i>is only carried</i>");
  Html lines;
  for (const TooltipLine& line : tooltip.lines) lines += render_tooltip_line(index, line);
  if (tooltip.is_truncated) lines += Html::fill("<li>…</li>");
  return Html::fill("<ul>{}</ul>", lines);
}

}  // namespace

Html render_holder_table(const SiteIndex& index, ObjectId item) {
  std::vector<Placement> placements;
  const bool complete =
      find_placements(index, item, placements) && add_pile_users(index, item, placements);
  if (placements.empty())
    return Html::fill("<p>Before any research, nothing can hold or use it.</p>\n");

  const Graph& graph = index.get_graph();
  std::ranges::stable_sort(placements, {}, [&](const Placement& placement) {
    return std::pair{graph.mod(placement.holder) != graph.mod(item), graph.name(placement.holder)};
  });
  Table table{{"Holder", "Inventory", "Effect"}};
  for (const Placement& placement : placements) {
    const Tooltip tooltip =
        make_tooltip(index.get_tooltip_index(), placement.holder, item, placement.inventory);
    table.add_row({index.render_link(placement.holder), render_inventory(index, item, placement),
                   render_tooltip(index, tooltip)});
  }
  Html html = table.render();
  if (!complete)
    html += Html::fill("<p>These are the first {}; more can hold or use it.</p>\n", max_rows);
  return html;
}

}  // namespace reliquary::tools::reports::site
