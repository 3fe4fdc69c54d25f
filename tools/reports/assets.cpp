#include "reports/assets.hpp"

namespace reliquary::tools::reports {

std::string_view get_diagnostics_page() {
  static constexpr char text[] = {
#include "diagnostics_md.inc"
  };
  return {text, sizeof text};
}

std::string_view get_objects_schema() {
  static constexpr char text[] = {
#include "objects_schema.inc"
  };
  return {text, sizeof text};
}

std::string_view get_manifest_schema() {
  static constexpr char text[] = {
#include "manifest_schema.inc"
  };
  return {text, sizeof text};
}

std::string_view get_site_style() {
  static constexpr char text[] = {
#include "site_style.inc"
  };
  return {text, sizeof text};
}

std::string_view get_search_script() {
  static constexpr char text[] = {
#include "site_search.inc"
  };
  return {text, sizeof text};
}

}  // namespace reliquary::tools::reports
