add_executable(determinism)
reliquary_sources(determinism .)
reliquary_warnings(determinism)
target_link_libraries(determinism PRIVATE reliquary_random Threads::Threads)

set(check bash ${CMAKE_CURRENT_SOURCE_DIR}/check.sh)
foreach(name pinned lockstep threads)
  add_test(NAME ${name} COMMAND ${check} ${name} $<TARGET_FILE:determinism>)
endforeach()
