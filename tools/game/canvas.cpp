#include "canvas.hpp"

#include <SDL_image.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace {

constexpr int max_tooltip_width = 380;

void require_success(bool succeeded) {
  if (!succeeded) throw std::runtime_error{SDL_GetError()};
}

}  // namespace

Canvas::Canvas(const char* title, int width, int height) : size_{width, height} {
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
  require_success(SDL_Init(SDL_INIT_VIDEO) == 0 && TTF_Init() == 0);
  require_success(SDL_CreateWindowAndRenderer(width, height, 0, &window_, &renderer_) == 0);
  SDL_SetWindowTitle(window_, title);
  SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
}

Canvas::~Canvas() {
  for (const auto& [size, font] : fonts_) TTF_CloseFont(font);
  SDL_DestroyRenderer(renderer_);
  SDL_DestroyWindow(window_);
  TTF_Quit();
  SDL_Quit();
}

bool Canvas::begin_frame() {
  draw_tooltip();
  SDL_RenderPresent(renderer_);
  SDL_Delay(15);
  for (auto entry = labels_.begin(); entry != labels_.end();) {
    const bool used = std::exchange(entry->second.used, false);
    if (!used) SDL_DestroyTexture(entry->second.texture);
    entry = used ? std::next(entry) : labels_.erase(entry);
  }
  button_ = key_ = 0;
  for (SDL_Event event; button_ == 0 && key_ == 0 && SDL_PollEvent(&event);) {
    if (event.type == SDL_QUIT) return false;
    if (event.type == SDL_KEYDOWN) key_ = event.key.keysym.sym;
    if (event.type == SDL_MOUSEMOTION) mouse_ = {event.motion.x, event.motion.y};
    if (event.type == SDL_MOUSEBUTTONDOWN) {
      mouse_ = {event.button.x, event.button.y};
      button_ = event.button.button;
    }
  }
  return true;
}

void Canvas::fill_rectangle(SDL_Rect area, SDL_Color colour) {
  SDL_SetRenderDrawColor(renderer_, colour.r, colour.g, colour.b, colour.a);
  SDL_RenderFillRect(renderer_, &area);
}

void Canvas::draw_outline(SDL_Rect area, SDL_Color colour) {
  SDL_SetRenderDrawColor(renderer_, colour.r, colour.g, colour.b, colour.a);
  SDL_RenderDrawRect(renderer_, &area);
}

void Canvas::fill_ellipse(SDL_Rect area, SDL_Color colour) {
  for (int row = 0; row < area.h; ++row) {
    const double height = (2.0 * row + 1) / area.h - 1;
    const int inset = static_cast<int>(area.w * (1 - std::sqrt(1 - height * height)) / 2);
    fill_rectangle({area.x + inset, area.y + row, area.w - 2 * inset, 1}, colour);
  }
}

void Canvas::draw_icon(SDL_Rect area, const std::string& path) {
  const auto [icon, is_new] = icons_.try_emplace({path, area.w});
  if (SDL_RWops* file = is_new ? SDL_RWFromFile(path.c_str(), "rb") : nullptr) {
    SDL_Surface* image =
        IMG_isSVG(file) ? IMG_LoadSizedSVG_RW(file, area.w, area.h) : IMG_LoadPNG_RW(file);
    icon->second = SDL_CreateTextureFromSurface(renderer_, image);
    SDL_FreeSurface(image);
    SDL_RWclose(file);
  }
  if (icon->second) {
    SDL_RenderCopy(renderer_, icon->second, nullptr, &area);
  } else {
    draw_centred_text({area.x + area.w / 2, area.y + area.h / 2}, "❖", area.h * 3 / 4,
                      {242, 128, 56, 255});
  }
}

const Canvas::Label& Canvas::get_label(const std::string& content, int size, int wrap_width) {
  Label& label = labels_[{content, size, wrap_width}];
  label.used = true;
  if (label.texture || content.empty()) return label;
  TTF_Font*& font = fonts_[size];
  const char* file = size < 0 ? GAME_FONTS "/DejaVuSansMono.ttf" : GAME_FONTS "/DejaVuSans.ttf";
  if (!font) font = TTF_OpenFont(file, std::abs(size));
  require_success(font != nullptr);
  // A mod's text can be too long for any texture, and is then omitted.
  if (SDL_Surface* image =
          TTF_RenderUTF8_Blended_Wrapped(font, content.c_str(), {255, 255, 255, 255}, wrap_width)) {
    label = {SDL_CreateTextureFromSurface(renderer_, image), image->w, image->h, true};
    SDL_FreeSurface(image);
  }
  return label;
}

int Canvas::draw_text(SDL_Point corner, const std::string& content, int size, SDL_Color colour,
                      int wrap_width) {
  const Label& rendered = get_label(content, size, wrap_width);
  const SDL_Rect area{corner.x, corner.y, rendered.width, rendered.height};
  SDL_SetTextureColorMod(rendered.texture, colour.r, colour.g, colour.b);
  SDL_SetTextureAlphaMod(rendered.texture, colour.a);
  SDL_RenderCopy(renderer_, rendered.texture, nullptr, &area);
  return rendered.height;
}

void Canvas::draw_centred_text(SDL_Point centre, const std::string& content, int size,
                               SDL_Color colour) {
  const Label& rendered = get_label(content, size, 0);
  draw_text({centre.x - rendered.width / 2, centre.y - rendered.height / 2}, content, size, colour);
}

bool Canvas::draw_button(SDL_Rect area, const std::string& label, bool enabled) {
  const SDL_Color fill_colour =
      is_hovered(area) ? SDL_Color{84, 122, 184, 255} : SDL_Color{62, 94, 148, 255};
  fill_rectangle(area, enabled ? fill_colour : widget_colour);
  draw_centred_text({area.x + area.w / 2, area.y + area.h / 2}, label, 13,
                    enabled ? text_colour : dim_colour);
  return is_clicked(area);
}

void Canvas::set_tooltip(SDL_Rect area, const std::string& content) {
  if (is_hovered(area)) tooltip_ = content;
}

void Canvas::draw_tooltip() {
  const std::string content = std::exchange(tooltip_, {});
  if (content.empty()) return;
  const int wrap_width =
      get_label(content, 13, 0).width > max_tooltip_width ? max_tooltip_width : 0;
  const Label& rendered = get_label(content, 13, wrap_width);
  SDL_Rect box{mouse_.x + 12, mouse_.y + 18, rendered.width + 20, rendered.height + 14};
  box.x = std::max(0, std::min(box.x, size_.x - box.w - 6));
  if (box.y + box.h > size_.y) box.y = mouse_.y - box.h - 8;
  fill_rectangle(box, {14, 15, 20, 255});
  draw_outline(box, accent_colour);
  draw_text({box.x + 10, box.y + 7}, content, 13, text_colour, wrap_width);
}
