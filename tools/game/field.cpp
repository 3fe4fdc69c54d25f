#include <utility>

#include "game.hpp"

using namespace reliquary;

namespace {

void draw_ground(Canvas& canvas) {
  canvas.fill_rectangle(field_area, {104, 148, 84, 255});
  canvas.fill_rectangle({126, 244, 508, 44}, {184, 166, 116, 255});
  for (const int x : {126, 586}) canvas.fill_rectangle({x, 220, 48, 30}, {184, 166, 116, 255});
  for (int i = 1; i < 90; ++i) {
    const SDL_Point position{i * i * 37 % 751, 60 + i * i * 91 % 557};
    if (position.y > 232 && position.y < 300) continue;
    if (i % 7 == 0) canvas.draw_centred_text(position, "✿", 11, {238, 232, 196, 220});
    if (i % 7 != 0) canvas.draw_centred_text(position, "ψ", 12, {82, 126, 68, 255});
  }
  for (int i = 0; i < 22; ++i) {
    const auto shade = static_cast<Uint8>(i % 3 * 10);
    canvas.draw_centred_text({i * 37, 52 + i * 7 % 16}, "♣", 66,
                             {44, static_cast<Uint8>(88 + shade), 56, 255});
  }
}

SDL_Rect get_bounds(const Game& game, Entity entity) {
  const int size = game.is_builtin_type(game.world.type_of(entity), builtin::building) ? 104
                   : game.is_pile(entity)                                              ? 34
                                                                                       : 52;
  const SDL_Point position = game.get_position(entity);
  return {position.x - size / 2, position.y - size / 2, size, size};
}

void draw_health_bar(Canvas& canvas, const World& world, Entity entity, SDL_Rect box) {
  const TypeId health = world.type("heroes.Health");
  const Number fraction = world.get_pool(entity, health).value_or(Number{}) /
                          world.get_stat(entity, health).value_or(Number{});
  canvas.fill_rectangle({box.x, box.y - 8, box.w, 5}, panel_colour);
  canvas.fill_rectangle(
      {box.x, box.y - 8, static_cast<int>(fraction.millionths * box.w / Number::scale), 5},
      {214, 68, 58, 255});
}

void draw_aura(Canvas& canvas, const Game& game, Entity entity) {
  if (game.world.count_items(entity, game.world.type("village.WarDrum")) == 0) return;
  const SDL_Point centre = game.get_position(entity);
  canvas.fill_ellipse(
      {centre.x - aura_radius, centre.y - aura_radius, 2 * aura_radius, 2 * aura_radius},
      {255, 214, 120, 56});
}

void draw_entity(Canvas& canvas, Game& game, Entity entity) {
  const World& world = game.world;
  const SDL_Rect box = get_bounds(game, entity);
  const SDL_Rect shadow{box.x, box.y + box.h * 3 / 4, box.w, box.h / 3};
  canvas.fill_ellipse(
      shadow, entity == game.selected ? SDL_Color{255, 226, 120, 200} : SDL_Color{0, 0, 0, 50});
  if (world.has_ability(entity, world.type("relics.Shine"))) {
    canvas.fill_ellipse({box.x - 10, box.y - 10, box.w + 20, box.h + 20}, {255, 244, 170, 80});
  }
  canvas.draw_icon(box, game.get_icon_path(world.type_of(entity)));
  if (canvas.is_hovered(box)) {
    const TypeId type = world.type_of(entity);
    canvas.set_tooltip(box, game.is_pile(entity) ? game.format_item_tooltip(type, entity)
                                                 : game.get_description(type));
  }
  if (game.is_hostile(entity)) draw_health_bar(canvas, world, entity, box);
  int x = box.x;
  world.get_inventories(entity, game.buffers.inventories);
  for (const TypeId inventory : game.buffers.inventories) {
    world.get_slots(entity, inventory, game.buffers.slots);
    for (const Slot& slot : game.buffers.slots) {
      if (slot.item)
        canvas.draw_icon({std::exchange(x, x + 16), box.y - 20, 20, 20},
                         game.get_icon_path(slot.item));
    }
  }
}

}  // namespace

void draw_field(Canvas& canvas, Game& game) {
  draw_ground(canvas);
  for (const Entity entity : game.get_ground_entities()) draw_aura(canvas, game, entity);
  Entity hovered;
  for (const Entity entity : game.get_ground_entities()) {
    draw_entity(canvas, game, entity);
    if (canvas.is_hovered(get_bounds(game, entity))) hovered = entity;
  }
  if (hovered && canvas.is_clicked(field_area)) game.select(hovered);
  if (hovered != game.selected && canvas.is_clicked(field_area, SDL_BUTTON_RIGHT)) {
    game.move_selected(hovered ? game.get_position(hovered) : canvas.get_mouse_position(), hovered);
  }
}
