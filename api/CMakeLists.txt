find_package(yaml-cpp 0.7 REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)
find_package(Boost 1.74 CONFIG REQUIRED)
find_path(RELIQUARY_XXHASH_INCLUDE xxhash.h REQUIRED)
find_path(RELIQUARY_UTFCPP_INCLUDE utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

# yaml-cpp 0.8 renamed its target.
set(yaml_cpp yaml-cpp)
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml_cpp yaml-cpp::yaml-cpp)
endif()

reliquary_sources(reliquary src)
reliquary_embed(reliquary engine ${CMAKE_CURRENT_SOURCE_DIR}/src/compiler/engine.yaml)
include(src/compiler/builtin.cmake)
reliquary_generate_builtin_header(${CMAKE_CURRENT_BINARY_DIR}/include/reliquary/builtin.hpp)
target_include_directories(reliquary
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>
  PRIVATE src)
target_include_directories(reliquary SYSTEM
  PRIVATE ${Boost_INCLUDE_DIRS} ${RELIQUARY_XXHASH_INCLUDE} ${RELIQUARY_UTFCPP_INCLUDE})
target_compile_definitions(reliquary PRIVATE XXH_INLINE_ALL)
target_link_libraries(reliquary PRIVATE ${yaml_cpp} Threads::Threads)
