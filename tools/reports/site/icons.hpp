#pragma once

#include <reliquary/load.hpp>
#include <string>
#include <string_view>

namespace reliquary::tools::reports::site {

inline constexpr std::string_view icon_file_prefix =
    R"(<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64" viewBox="0 0 64 64">)"
    R"(<image width="64" height="64" href="data:image/)";

// Returns an SVG document that embeds the image `file`. A mod's SVG inside it runs no script and
// fetches nothing, even when the file is opened by itself.
Expected<std::string> render_icon_file(const LoadResult& loaded, Value file);

}  // namespace reliquary::tools::reports::site
