find_package(Boost 1.74 CONFIG REQUIRED)

add_library(reliquary_checks STATIC)
reliquary_sources(reliquary_checks checks model)
reliquary_warnings(reliquary_checks)
# Enough for the checks to run at speed, in half the compile time.
target_compile_options(reliquary_checks PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
target_link_libraries(reliquary_checks PUBLIC reliquary_random PRIVATE Boost::headers)

add_executable(reliquary_soak soak.cpp)
reliquary_warnings(reliquary_soak)
target_link_libraries(reliquary_soak PRIVATE reliquary_checks reliquary_heap_meter)
add_test(NAME soak COMMAND reliquary_soak 200000)

add_subdirectory(allocation)
add_subdirectory(suite)
