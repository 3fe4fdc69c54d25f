#include <algorithm>
#include <exception>
#include <iostream>

#include "game.hpp"

namespace {

void draw_top_bar(Canvas& canvas, Game& game) {
  const reliquary::TypeId gold = game.world.type(gold_name);
  const auto gold_amount =
      game.world.resource(local_player, gold).millionths / reliquary::Number::scale;
  canvas.fill_rectangle({0, 0, field_area.w, field_area.y}, panel_colour);
  canvas.draw_icon({10, 8, 28, 28}, game.get_icon_path(game.world.type("relics.Gold")));
  canvas.draw_text({44, 10}, std::to_string(gold_amount), 20, accent_colour);
  canvas.draw_text({104, 15}, "+" + to_string(game.world.get_income(local_player, gold)) + "/s", 13,
                   text_colour);
  canvas.draw_text({184, 15}, "Click selects. Right-click walks, takes, gives or attacks.", 13,
                   dim_colour);
  if (canvas.draw_button({584, 8, 80, 28}, "Save F5") || canvas.is_key_pressed(SDLK_F5))
    game.save();
  if (canvas.draw_button({672, 8, 80, 28}, "Load F9") || canvas.is_key_pressed(SDLK_F9))
    game.load_save();
}

void draw_messages(Canvas& canvas, const Game& game) {
  canvas.fill_rectangle({0, 610, field_area.w, 30}, {14, 15, 20, 190});
  canvas.draw_text({14, 616}, game.message, 14, text_colour);
  if (game.mod_errors.empty()) return;
  const int height =
      canvas.draw_text({34, 76}, game.mod_errors, -13, {}, 692);  // transparent, to measure it
  canvas.fill_rectangle({20, 64, 720, height + 24}, {70, 18, 22, 245});
  canvas.draw_text({34, 76}, game.mod_errors, -13, text_colour, 692);
}

}  // namespace

int main(int argument_count, char** arguments) try {
  if (argument_count < 3) {
    std::cerr << "usage: game SAVE_FILE MOD...\n";
    return 2;
  }
  Game game{arguments[1], {arguments + 2, arguments + argument_count}};
  Canvas canvas{"Reliquary", panel_area.x + panel_area.w, panel_area.h};
  for (Uint64 previous_time = SDL_GetTicks64();
       canvas.begin_frame() && !canvas.is_key_pressed(SDLK_ESCAPE);) {
    const Uint64 now = SDL_GetTicks64();
    game.update(static_cast<int>(std::min<Uint64>(now - previous_time, 250)));
    previous_time = now;
    draw_field(canvas, game);
    draw_top_bar(canvas, game);
    draw_messages(canvas, game);
    draw_panel(canvas, game);
  }
  return 0;
} catch (const std::exception& exception) {
  std::cerr << "error: " << exception.what() << '\n';
  return 1;
}
