find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED GLOBAL)
find_path(RELIQUARY_EDIT_INCLUDE histedit.h REQUIRED)
find_library(RELIQUARY_EDIT_LIBRARY edit REQUIRED)

# All of the program but `main`, so that tests can call it.
add_library(reliquary_tools STATIC)
reliquary_sources(reliquary_tools common cli scenario reports lsp)
reliquary_warnings(reliquary_tools)
target_include_directories(reliquary_tools PUBLIC .)
target_include_directories(reliquary_tools SYSTEM
  PRIVATE ${RELIQUARY_EDIT_INCLUDE} ${Boost_INCLUDE_DIRS})
target_link_libraries(reliquary_tools
  PUBLIC reliquary nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 Threads::Threads ${RELIQUARY_EDIT_LIBRARY})
set_source_files_properties(cli/arguments.cpp cli/formats.cpp
  PROPERTIES COMPILE_DEFINITIONS RELIQUARY_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
  # The library does the expensive work; more optimisation here only lengthens the build.
  target_compile_options(reliquary_tools PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
  set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

file(GLOB parts CONFIGURE_DEPENDS reports/CMakeLists.txt lsp/CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH directory)
  add_subdirectory(${directory})
endforeach()

add_executable(reliquary_program main.cpp)
reliquary_warnings(reliquary_program)
set_target_properties(reliquary_program PROPERTIES OUTPUT_NAME reliquary)
target_link_libraries(reliquary_program PRIVATE reliquary_tools)
