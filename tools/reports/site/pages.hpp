#pragma once

#include <string>

#include "reports/site/site_index.hpp"

namespace reliquary::tools::reports::site {

std::string render_index_page(const SiteIndex& index);
std::string render_mod_page(const SiteIndex& index, ModId id);
std::string render_object_page(const SiteIndex& index, ObjectId object);

// Returns a script, since a page on disk may not fetch data.
std::string render_search_index(const SiteIndex& index);

// Returns a table of the effects of `item` in each holder that admits or uses it, before any
// research.
Html render_holder_table(const SiteIndex& index, ObjectId item);

}  // namespace reliquary::tools::reports::site
