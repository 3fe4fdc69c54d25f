#include <algorithm>
#include <format>

#include "game.hpp"

using namespace reliquary;

namespace {

constexpr int left = panel_area.x + 16;
constexpr int width = panel_area.w - 32;
// These have their own widgets, or need no order.
constexpr ObjectId unlisted_abilities[] = {builtin::inventory,     builtin::exchange,
                                           builtin::pickup_item,   builtin::drop_item,
                                           builtin::transfer_item, builtin::trigger};

std::string format_signed(Number number) {
  return (number > Number{} ? "+" : "") + to_string(number);
}

// Draws the selected entity, from the top down.
class Panel {
 public:
  Panel(Canvas& canvas, Game& game) : canvas_{canvas}, game_{game} {}

  void draw() {
    const TypeId type = world_.type_of(entity_);
    canvas_.draw_icon({left, 10, 34, 34}, game_.get_icon_path(type));
    canvas_.draw_text({left + 42, 14}, game_.get_display_name(type), 22, text_colour);
    world_.get_stats(entity_, buffers_.stats);
    for (const TypeId stat : buffers_.stats) draw_stat(stat);
    if (game_.is_builtin_type(type, builtin::unit)) draw_abilities();
    world_.get_inventories(entity_, buffers_.inventories);
    for (const TypeId inventory : buffers_.inventories) draw_inventory(inventory);
    const Entity neighbour = game_.find_neighbour();
    draw_orders(neighbour);
    draw_offers(entity_);
    draw_offers(neighbour);
  }

 private:
  void draw_heading(const std::string& text) {
    canvas_.draw_text({left, y_ + 8}, text, 12, accent_colour);
    y_ += 27;
  }

  [[nodiscard]] std::string format_terms(TypeId stat) const {
    const StatTerms terms = *world_.stat_terms(entity_, stat);
    std::string text = std::format("{}\n{}  base", game_.get_display_name(stat), terms.base);
    for (const StatTerm& term : terms.terms) {
      text += "\n";
      if (term.add != Number{}) text += format_signed(term.add) + " ";
      if (term.percent != Number{}) text += format_signed(term.percent) + "% ";
      if (term.multiply != Number::from_integer(1)) text += std::format("×{} ", term.multiply);
      text += " " + game_.get_display_name(term.bonus);
      if (term.stacks > 1) text += std::format(", {} times", term.stacks);
      for (const BonusSource& source : term.sources) {
        if (source.type && source.type != term.bonus)
          text += " (" + game_.get_display_name(source.type) + ")";
      }
    }
    for (const StatTerm& term : terms.inactive_terms) {
      text += "\nInactive: " + game_.get_display_name(term.bonus);
    }
    return text;
  }

  // Returns what `order` would change in the selected entity, or why it would be refused.
  [[nodiscard]] std::string format_preview(const Command& order) const {
    Preview& preview = buffers_.preview;
    const Result result = world_.preview(order, entity_, preview);
    if (!result) return world_.describe(result);
    std::string text;
    const auto add_line = [&](std::string_view prefix, TypeId type, std::string_view suffix) {
      text += std::format("{}{}{}{}", text.empty() ? "" : "\n", prefix,
                          game_.get_display_name(type), suffix);
    };
    for (const auto& [stat, before, after] : preview.stats) {
      add_line(world_.get_pool(entity_, stat) ? "Maximum " : "", stat,
               std::format("  {} → {}", before, after));
    }
    for (const auto& [pool, before, after] : preview.pools) {
      add_line("", pool, std::format("  {} → {}", before, after));
    }
    for (const TypeId ability : preview.gained_abilities) add_line("Gains ", ability, "");
    for (const TypeId ability : preview.lost_abilities) add_line("Loses ", ability, "");
    return text;
  }

  void draw_stat(TypeId stat) {
    const Number value = *world_.get_stat(entity_, stat);
    std::string text = to_string(value);
    if (const auto amount = world_.get_pool(entity_, stat)) {
      const Number bar_width = *amount / value * Number::from_integer(width - 100);
      canvas_.fill_rectangle({left + 100, y_, width - 100, 17}, widget_colour);
      canvas_.fill_rectangle(
          {left + 100, y_, static_cast<int>(bar_width.millionths / Number::scale), 17},
          {58, 128, 78, 255});
      text = std::format("{} / {}", amount->millionths / Number::scale, value);
    }
    canvas_.draw_text({left, y_}, game_.get_display_name(stat), 14, dim_colour);
    canvas_.draw_text({left + 106, y_}, text, 14, text_colour);
    const SDL_Rect row{left, y_, width, 20};
    if (canvas_.is_hovered(row)) canvas_.set_tooltip(row, format_terms(stat));
    y_ += 20;
  }

  void draw_abilities() {
    std::string names;
    world_.get_abilities(entity_, buffers_.abilities);
    for (const TypeId ability : buffers_.abilities) {
      const auto is_base = [&](ObjectId base) { return game_.is_builtin_type(ability, base); };
      if (std::ranges::any_of(unlisted_abilities, is_base)) continue;
      names += (names.empty() ? "" : ", ") + game_.get_display_name(ability);
    }
    draw_heading("Abilities");
    y_ += canvas_.draw_text({left, y_}, names.empty() ? "None" : names, 13, text_colour, width);
  }

  void draw_inventory(TypeId inventory) {
    draw_heading(game_.get_display_name(inventory));
    const int slot_count = static_cast<int>(world_.get_slots(entity_, inventory, buffers_.slots));
    std::int64_t reserved_count = world_.count_reserved_slots(entity_, inventory);
    for (int i = slot_count - 1; i >= 0; --i) {
      const ItemRef slot{inventory, static_cast<std::uint32_t>(i)};
      const SDL_Rect box{left + i % 6 * 49, y_ + i / 6 * 49, 43, 43};
      canvas_.fill_rectangle(box, widget_colour);
      if (canvas_.is_clicked(box)) game_.selected_slot = slot;
      if (game_.selected_slot == slot) canvas_.draw_outline(box, accent_colour);
      if (buffers_.slots[i].item) draw_stack(box, buffers_.slots[i], slot);
      if (!buffers_.slots[i].item && reserved_count-- > 0) {
        canvas_.draw_centred_text({box.x + box.w / 2, box.y + box.h / 2}, "×", 26, dim_colour);
        canvas_.set_tooltip(box, "Another item occupies this slot");
      }
    }
    y_ += (slot_count + 5) / 6 * 49;
  }

  // Covers the part of the slot for which a Cooldown of a use of its item still runs.
  void draw_cooldown(SDL_Rect box, const Slot& slot) {
    const auto get_type = [&](TypeId ability, std::string_view member) {
      const Value value =
          world_.value(world_.get_owner(entity_), ability, world_.field(ability, member));
      return value.as_object() ? world_.type(value.as_object()) : TypeId{};
    };
    CooldownState longest;
    world_.get_abilities(entity_, buffers_.abilities);
    for (const TypeId ability : buffers_.abilities) {
      if (!game_.is_builtin_type(ability, builtin::use_item)) continue;
      if (!world_.is_a(slot.item, get_type(ability, "item"))) continue;
      // It runs on the user, and on a unique item too.
      for (const Entity entity : {entity_, slot.entity}) {
        const auto state = world_.get_cooldown(entity, get_type(ability, "cooldown"));
        if (state && state->charges == 0 && state->remaining_ms > longest.remaining_ms) {
          longest = *state;
        }
      }
    }
    if (longest.remaining_ms == 0) return;
    const auto height = static_cast<int>(box.h * longest.remaining_ms / longest.duration_ms);
    canvas_.fill_rectangle({box.x, box.y + box.h - height, box.w, height}, {8, 9, 14, 190});
    canvas_.draw_centred_text({box.x + box.w / 2, box.y + box.h / 2},
                              std::to_string((longest.remaining_ms + 999) / 1000), 18,
                              accent_colour);
  }

  void draw_stack(SDL_Rect box, const Slot& slot, ItemRef item) {
    canvas_.draw_icon({box.x + 4, box.y + 4, 35, 35}, game_.get_icon_path(slot.item));
    draw_cooldown(box, slot);
    if (slot.count > 1) {
      canvas_.draw_centred_text({box.x + 35, box.y + 35}, std::to_string(slot.count), 12,
                                text_colour);
    }
    if (canvas_.is_hovered(box))
      canvas_.set_tooltip(box, game_.format_item_tooltip(slot.item, item));
  }

  // A dry run returns the result that the order would, so a button needs no rules of its own.
  void draw_order_button(SDL_Rect box, const std::string& label, const Command& order) {
    if (canvas_.is_hovered(box)) canvas_.set_tooltip(box, format_preview(order));
    if (canvas_.draw_button(box, label, world_.ask(order).done)) game_.apply_command(order);
  }

  void draw_orders(Entity neighbour) {
    if (!game_.has_inventory(entity_)) return;
    // An item is aimed at a hostile neighbour only if it cannot be used on its holder.
    Use use{entity_, game_.selected_slot};
    if (game_.is_hostile(neighbour) && world_.ask(use).reason == Reason::condition) {
      use.target = neighbour;
    }
    draw_order_button({left, y_, 60, 26}, "Use", use);
    draw_order_button({left + 66, y_, 60, 26}, "Drop", Drop{entity_, game_.selected_slot});
    if (game_.has_inventory(neighbour)) {
      draw_order_button({left + 132, y_, width - 132, 26},
                        "To " + game_.get_display_name(world_.type_of(neighbour)),
                        Transfer{entity_, neighbour, game_.selected_slot});
    }
    y_ += 28;
  }

  [[nodiscard]] std::string format_price(Entity vendor, TypeId offer) const {
    const auto get_entries = [&](std::string_view member) {
      return world_.value(world_.get_owner(vendor), offer, world_.field(offer, member)).as_map();
    };
    FormulaSubjects subjects{entity_, vendor};
    const bool takes_items = !get_entries("takes").empty();
    if (const auto gives = get_entries("gives"); !gives.empty()) {
      subjects.item = world_.type(gives.front().key.as_object());
    }
    std::string text;
    for (const MapEntry& entry : get_entries("price")) {
      // Such a formula may depend on which of the customer's items the exchange selects.
      if (takes_items && entry.value.as_formula()) continue;
      text += std::format("  {}", world_.evaluate(entry.value, subjects).value_or(Number{}));
    }
    return text;
  }

  void draw_offers(Entity vendor) {
    std::vector<TypeId>& offers = buffers_.abilities;
    world_.get_abilities(vendor, offers);
    std::erase_if(
        offers, [&](TypeId ability) { return !game_.is_builtin_type(ability, builtin::exchange); });
    if (offers.empty()) return;
    draw_heading(vendor == entity_ ? "Offers and recipes"
                                   : game_.get_display_name(world_.type_of(vendor)));
    for (int i = 0; i < std::ssize(offers); ++i) {
      const std::string label = game_.get_display_name(offers[i]) + format_price(vendor, offers[i]);
      draw_order_button({left + i % 2 * 147, y_ + i / 2 * 30, 141, 26}, label,
                        Exchange{entity_, vendor, offers[i]});
    }
    y_ += static_cast<int>(offers.size() + 1) / 2 * 30;
  }

  Canvas& canvas_;
  Game& game_;
  const World& world_ = game_.world;
  QueryBuffers& buffers_ = game_.buffers;
  Entity entity_ = game_.selected;
  int y_ = 58;
};

}  // namespace

void draw_panel(Canvas& canvas, Game& game) {
  canvas.fill_rectangle(panel_area, panel_colour);
  if (game.world.exists(game.selected)) Panel{canvas, game}.draw();
}
