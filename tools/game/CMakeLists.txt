# A separate project that uses Reliquary as an installed package.
cmake_minimum_required(VERSION 4.4)
project(game CXX)

find_package(reliquary 0.1 REQUIRED)
find_package(SDL2 REQUIRED)
find_package(SDL2_image REQUIRED)
find_package(SDL2_ttf REQUIRED)
find_path(GAME_FONTS DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF REQUIRED)

add_executable(game main.cpp canvas.cpp game.cpp field.cpp panel.cpp)
target_compile_definitions(game PRIVATE GAME_FONTS="${GAME_FONTS}")
target_link_libraries(game PRIVATE
  reliquary::reliquary SDL2::SDL2 SDL2_image::SDL2_image SDL2_ttf::SDL2_ttf)
