#pragma once

#include <filesystem>
#include <map>
#include <reliquary/reliquary.hpp>
#include <span>
#include <string>
#include <vector>

#include "canvas.hpp"

inline constexpr reliquary::PlayerId local_player{1};
inline constexpr const char* gold_name = "heroes.Gold";
inline constexpr int aura_radius = 130;
inline constexpr SDL_Rect field_area{0, 44, 760, 596};
inline constexpr SDL_Rect panel_area{760, 0, 320, 640};

// Query results. They are kept between frames, so that the queries reuse their memory.
struct QueryBuffers {
  std::vector<reliquary::TypeId> stats;
  std::vector<reliquary::TypeId> abilities;
  std::vector<reliquary::TypeId> inventories;
  std::vector<reliquary::Slot> slots;
  std::vector<reliquary::Entity> link_members;
  reliquary::Preview preview;
};

// The world stores types and inventories. The game adds positions, movement and range.
class Game {
 public:
  Game(std::string save_path, std::vector<std::string> mod_paths);

  reliquary::World world;
  QueryBuffers buffers;
  reliquary::Entity selected;
  reliquary::ItemRef selected_slot;
  std::string message;
  std::string mod_errors;

  void update(int milliseconds);
  void select(reliquary::Entity entity);
  // Moves the selected unit to `destination`. There it picks `target` up, attacks it, or transfers
  // the item in `selected_slot` to it.
  void move_selected(SDL_Point destination, reliquary::Entity target);
  void apply_command(const reliquary::Command& command);
  void save();
  void load_save();

  [[nodiscard]] SDL_Point get_position(reliquary::Entity entity) const;
  // Returns the entities that were not carried at the last `update`, from back to front.
  [[nodiscard]] std::span<const reliquary::Entity> get_ground_entities() const {
    return ground_entities_;
  }
  // Returns the closest unit or building in range of the selected one, or an empty handle.
  [[nodiscard]] reliquary::Entity find_neighbour() const;
  [[nodiscard]] bool is_builtin_type(reliquary::TypeId type, reliquary::ObjectId base) const;
  [[nodiscard]] bool is_pile(reliquary::Entity entity) const;
  [[nodiscard]] bool is_hostile(reliquary::Entity entity) const;
  [[nodiscard]] bool has_inventory(reliquary::Entity entity) const;
  [[nodiscard]] std::string get_display_name(reliquary::TypeId type) const;
  [[nodiscard]] std::string get_description(reliquary::TypeId type) const;
  // Returns the description of `item`, whose type is `type`, and what it does for the selected
  // unit.
  [[nodiscard]] std::string format_item_tooltip(reliquary::TypeId type,
                                                reliquary::ItemRef item) const;
  [[nodiscard]] std::string get_icon_path(reliquary::TypeId type) const;

 private:
  struct Movement {
    SDL_Point destination;
    reliquary::Entity target;
    reliquary::ItemRef item;
  };
  using FileTimes = std::map<std::filesystem::path, std::filesystem::file_time_type>;

  void show_message(std::string text);
  void set_position(reliquary::Entity entity, SDL_Point position);
  // Returns true once `unit` has arrived.
  bool advance_movement(reliquary::Entity unit, const Movement& movement, int milliseconds);
  void handle_event(const reliquary::Event& event);
  void update_ground_entities();
  void update_links();
  // Puts `pile` beside the position in `user_value`.
  void position_pile(reliquary::Entity pile, std::uint64_t user_value);
  [[nodiscard]] FileTimes read_file_times() const;
  void reload_if_edited();

  std::string save_path_;
  std::vector<std::string> mod_paths_;
  FileTimes file_times_ = read_file_times();
  int next_poll_ms_ = 0;
  std::map<reliquary::Entity, Movement> movements_;
  std::vector<reliquary::Entity> ground_entities_;
};

void draw_field(Canvas& canvas, Game& game);
void draw_panel(Canvas& canvas, Game& game);
