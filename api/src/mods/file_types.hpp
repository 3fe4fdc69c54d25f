#pragma once

#include <optional>
#include <reliquary/load.hpp>
#include <string>

// Classifies the files in and among mods.
namespace reliquary::mods {

// Returns whether the `mod.yaml` at `path` states a mod's name or version. Below the top of a mod,
// one that does not is an ordinary object file.
[[nodiscard]] bool has_manifest_content(const FileSystem& files, const std::string& path);

// Returns whether `name` ends in `.zip` or the extension of another archive format.
[[nodiscard]] bool is_archive(std::string_view name);

[[nodiscard]] Diagnostic make_archive_warning(std::string path);

// Returns a warning if `entry`, which is at `path` and has no source extension, was probably meant
// to be loaded: its extension is mistyped, or it is JSON that declares objects.
[[nodiscard]] std::optional<Diagnostic> check_unloaded_file(const FileSystem& files,
                                                            const std::string& path,
                                                            const DirectoryEntry& entry);

}  // namespace reliquary::mods
