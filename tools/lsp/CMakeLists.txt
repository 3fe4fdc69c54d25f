target_include_directories(reliquary_tools SYSTEM PRIVATE ${RELIQUARY_UTFCPP_INCLUDE})
