#include "reports/site/icons.hpp"

#include <algorithm>
#include <array>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <format>

#include "common/text.hpp"

namespace reliquary::tools::reports::site {
namespace {

std::string encode_base64(const std::string& bytes) {
  namespace iterators = boost::archive::iterators;
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  std::string text{Encoder{bytes.data()}, Encoder{bytes.data() + bytes.size()}};
  return text.append((3 - bytes.size() % 3) % 3, '=');
}

std::string_view get_image_type(std::string_view path) {
  const std::string extension = to_lower_case(path.substr(path.rfind('.') + 1));
  if (extension == "svg") return "svg+xml";
  if (extension == "jpg") return "jpeg";
  static constexpr auto others =
      std::to_array<std::string_view>({"avif", "bmp", "gif", "jpeg", "png", "webp"});
  const auto found = std::ranges::find(others, extension);
  return found == others.end() ? "" : *found;
}

}  // namespace

Expected<std::string> render_icon_file(const LoadResult& loaded, Value file) {
  constexpr std::size_t max_icon_bytes = 4 << 20;
  const FileSystem& files = loaded.files();
  // The loader has verified that no symbolic link takes this path outside the mod.
  const std::string path =
      std::format("{}/{}", loaded.graph().mods()[file.file_mod().index].directory, file.as_text());
  const std::string_view type = get_image_type(file.as_text());
  if (type.empty()) return Error{"browsers do not show that type of file"};
  if (files.kind(path) != FileKind::file) return Error{"there is no such file"};
  const Expected<std::string> bytes = files.read(path, max_icon_bytes + 1);
  if (!bytes) return Error{bytes.error()};
  if (bytes->size() > max_icon_bytes) return Error{"it exceeds the limit of 4 MiB"};
  return std::format(R"({}{};base64,{}"/></svg>)", icon_file_prefix, type, encode_base64(*bytes));
}

}  // namespace reliquary::tools::reports::site
