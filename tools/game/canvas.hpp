#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_ttf.h>

#include <map>
#include <string>
#include <tuple>

inline constexpr SDL_Color text_colour{236, 229, 211, 255};
inline constexpr SDL_Color dim_colour{136, 138, 146, 255};
inline constexpr SDL_Color accent_colour{240, 196, 84, 255};
inline constexpr SDL_Color panel_colour{30, 33, 41, 255};
inline constexpr SDL_Color widget_colour{49, 54, 67, 255};

// A window with immediate-mode widgets. It does not depend on Reliquary.
class Canvas {
 public:
  Canvas(const char* title, int width, int height);
  Canvas(const Canvas&) = delete;
  ~Canvas();

  // Presents the previous frame and reads at most one click or key. Returns false once the window
  // is closed.
  bool begin_frame();
  [[nodiscard]] SDL_Point get_mouse_position() const { return mouse_; }
  [[nodiscard]] bool is_hovered(SDL_Rect area) const { return SDL_PointInRect(&mouse_, &area); }
  [[nodiscard]] bool is_clicked(SDL_Rect area, int button = SDL_BUTTON_LEFT) const {
    return button_ == button && is_hovered(area);
  }
  [[nodiscard]] bool is_key_pressed(SDL_Keycode key) const { return key_ == key; }

  void fill_rectangle(SDL_Rect area, SDL_Color colour);
  void draw_outline(SDL_Rect area, SDL_Color colour);
  void fill_ellipse(SDL_Rect area, SDL_Color colour);
  // Draws the SVG or PNG file at `path`, or a placeholder if it cannot be read.
  void draw_icon(SDL_Rect area, const std::string& path);
  // Returns the height of the text. A negative `size` selects the monospace font.
  int draw_text(SDL_Point corner, const std::string& content, int size, SDL_Color colour,
                int wrap_width = 0);
  void draw_centred_text(SDL_Point centre, const std::string& content, int size, SDL_Color colour);
  // Returns whether it was clicked, even if it is disabled, so that the game can report the
  // refusal.
  bool draw_button(SDL_Rect area, const std::string& label, bool enabled = true);
  // Shows `content` on top of the frame while the mouse is inside `area`.
  void set_tooltip(SDL_Rect area, const std::string& content);

 private:
  struct Label {
    SDL_Texture* texture = nullptr;
    int width = 0;
    int height = 0;
    bool used = false;
  };
  const Label& get_label(const std::string& content, int size, int wrap_width);
  void draw_tooltip();

  SDL_Point size_;
  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  std::map<int, TTF_Font*> fonts_;
  std::map<std::tuple<std::string, int, int>, Label> labels_;
  std::map<std::pair<std::string, int>, SDL_Texture*> icons_;
  SDL_Point mouse_{-1, -1};
  int button_ = 0;
  SDL_Keycode key_ = 0;
  std::string tooltip_;
};
