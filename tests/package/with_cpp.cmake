# Adds the guide's C++ game to its C project, so that both share one build of the library.
enable_language(CXX)
add_executable(game ../game/main.cpp)
target_link_libraries(game PRIVATE reliquary::reliquary)
