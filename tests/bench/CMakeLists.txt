# All that needs no EnTT. It is always declared, so that clang-tidy knows how to read it.
add_library(reliquary_bench_cases OBJECT EXCLUDE_FROM_ALL bench.cpp main.cpp)
reliquary_sources(reliquary_bench_cases cases scaling workload)
reliquary_warnings(reliquary_bench_cases)
target_include_directories(reliquary_bench_cases PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(reliquary_bench_cases PUBLIC reliquary_tools yaml-cpp)
target_compile_definitions(reliquary_bench_cases PRIVATE
  RELIQUARY_PROGRAM="$<TARGET_FILE:reliquary_program>" RELIQUARY_MODS="${PROJECT_SOURCE_DIR}/mods")

if(RELIQUARY_BENCH)
  find_path(RELIQUARY_ENTT_INCLUDE entt/entity/registry.hpp REQUIRED)
  add_executable(reliquary_bench EXCLUDE_FROM_ALL peers/peers.cpp)
  reliquary_warnings(reliquary_bench)
  target_include_directories(reliquary_bench SYSTEM PRIVATE ${RELIQUARY_ENTT_INCLUDE})
  target_link_libraries(reliquary_bench PRIVATE reliquary_bench_cases reliquary_heap_meter)
  add_dependencies(reliquary_bench reliquary_program)
endif()
