# The library and the driver without the tools and the other tests, for builds with other compilers.
cmake_minimum_required(VERSION 4.4)
project(determinism CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
cmake_path(SET top NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
add_subdirectory(${top} reliquary)

add_executable(determinism ${top}/tests/support/random_commands.cpp)
reliquary_sources(determinism .. ../../support/mod_generator)
target_include_directories(determinism PRIVATE ${top}/tests)
target_link_libraries(determinism PRIVATE reliquary Threads::Threads)

# Debian builds yaml-cpp for libstdc++ only. Only one file calls it, and exposes plain types.
if(LIBCXX)
  set_source_files_properties(${top}/api/src/syntax/yaml/events.cpp TARGET_DIRECTORY reliquary
                              PROPERTIES COMPILE_OPTIONS -stdlib=libstdc++)
  # Boost 1.74 would derive from std::unary_function, which libc++ has dropped.
  target_compile_definitions(reliquary PRIVATE BOOST_NO_CXX98_FUNCTION_BASE)
  # Debian 12's shared libc++ is older than the headers of libc++ 22.
  target_link_options(determinism PRIVATE -static-libstdc++)
  target_link_libraries(determinism PRIVATE -l:libstdc++.so.6)
endif()
