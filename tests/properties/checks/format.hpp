#pragma once

#include <reliquary/world.hpp>
#include <span>
#include <string>
#include <vector>

// Formats types by name, so that the texts of two worlds can be compared.
namespace reliquary::test {

std::string format_handle(Entity entity);
// These list the fields in declaration order.
std::string format_command(const World& world, const Command& command);
std::string format_result(const World& world, const Result& result);
std::string format_events(const World& world, std::span<const Event> events);
std::string format_slots(const World& world, const std::vector<Slot>& slots);
std::string format_preview(const World& world, const Preview& preview);

// These contain the result of every query.
std::string format_entity(const World& world, Entity entity);
std::string format_world(const World& world);
// The part of `format_entity` that `boni_changed` invalidates: boni, stats and pools.
std::string format_boni(const World& world, Entity entity);

}  // namespace reliquary::test
