reliquary_test(scenario reliquary_tools)

add_test(NAME mods_are_clean COMMAND reliquary_program check mods --deny-warnings
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME mods_pass_their_scenarios COMMAND reliquary_program test mods
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
