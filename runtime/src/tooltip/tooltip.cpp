#include <reliquary/tooltip.hpp>
#include <stdexcept>

#include "tooltip/holder.hpp"
#include "tooltip/tooltip_writer.hpp"

namespace reliquary {

Tooltip make_tooltip(const World& world, Entity holder, ItemRef item, Entity target) {
  return tooltip::write_tooltip(world.graph(world.get_owner(holder)), &world,
                                tooltip::find_live_holder(world, holder, item),
                                world.exists(target) ? target : Entity{});
}

TooltipIndex::TooltipIndex(const Graph& graph) : graph_{graph} {
  if (graph.has_errors()) throw std::logic_error{"`graph` comes from a failed load"};
  uses_ = std::make_shared<const tooltip::EquipmentUses>(graph);
}

Tooltip make_tooltip(const TooltipIndex& index, ObjectId holder, ObjectId item,
                     ObjectId inventory) {
  const Graph& graph = index.get_graph();
  return tooltip::write_tooltip(
      graph, nullptr,
      tooltip::find_holder_by_type(graph, index.get_equipment_uses(), holder, item, inventory), {});
}

std::string to_text(const TooltipLine& line) {
  std::string text;
  for (const TooltipPart& part : line.parts) text += part.text;
  return line.is_active ? text : text + " (inactive)";
}

std::string to_text(const Tooltip& tooltip) {
  std::string text;
  for (const TooltipLine& line : tooltip.lines) text += (text.empty() ? "" : " ") + to_text(line);
  return tooltip.is_truncated ? text + " …" : text;
}

}  // namespace reliquary
