add_library(reliquary_heap_meter OBJECT EXCLUDE_FROM_ALL heap.cpp)
target_compile_features(reliquary_heap_meter PRIVATE cxx_std_23)
reliquary_warnings(reliquary_heap_meter)

add_library(reliquary_random STATIC EXCLUDE_FROM_ALL random_commands.cpp)
reliquary_sources(reliquary_random mod_generator)
target_include_directories(reliquary_random PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(reliquary_random PUBLIC reliquary)
reliquary_warnings(reliquary_random)
# Generating a mod is not a bottleneck, but generating commands is.
if(NOT MSVC)
  target_compile_options(reliquary_random PRIVATE -O0)
  set_source_files_properties(random_commands.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()
