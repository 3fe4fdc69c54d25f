#pragma once

#include <string_view>

// Files that the build embeds in the program.
namespace reliquary::tools::reports {

std::string_view get_diagnostics_page();
std::string_view get_objects_schema();
std::string_view get_manifest_schema();
std::string_view get_site_style();
std::string_view get_search_script();

}  // namespace reliquary::tools::reports
