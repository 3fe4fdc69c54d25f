cmake_minimum_required(VERSION 4.4)
project(reliquary VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A data-driven inventory runtime for RTS games")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Reliquary needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_VERSION}. Set CXX, and use a new build folder.")
endif()

option(RELIQUARY_TOOLS "Build the reliquary program" ${PROJECT_IS_TOP_LEVEL})
option(RELIQUARY_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RELIQUARY_BENCH "Build the benchmarks, which need EnTT" OFF)
option(RELIQUARY_UNITY "Compile a folder at a time, not a file at a time" ON)
option(RELIQUARY_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
endif()

include(tools/cmake/targets.cmake)

add_library(reliquary)
add_library(reliquary::reliquary ALIAS reliquary)
reliquary_warnings(reliquary)
target_compile_features(reliquary PUBLIC cxx_std_23)
add_subdirectory(api)
add_subdirectory(runtime)

if(RELIQUARY_TOOLS)
  add_subdirectory(tools)
endif()
include(tools/cmake/package.cmake)
if(RELIQUARY_TESTS)
  enable_testing()
  add_subdirectory(tests)
elseif(RELIQUARY_BENCH)
  add_subdirectory(tests/support)
  add_subdirectory(tests/bench)
endif()
