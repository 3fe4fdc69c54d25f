#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <reliquary/load.hpp>
#include <string>
#include <vector>

namespace reliquary::bench {

// The files of the mod `load`, by name. Each 100 objects are 8 items, 8 boni, 4 abilities, 16
// entries, and 16 units with 3 nested abilities each. They are in `part0.yaml` and so on.
std::map<std::string, std::string> generate_mod_files(SourceLanguage language, std::size_t objects,
                                                      std::uint64_t seed,
                                                      std::size_t objects_per_file = 100);

// That mod in a temporary directory, once in each language.
class LoadWorkload {
 public:
  LoadWorkload(std::size_t objects, std::uint64_t seed, std::size_t objects_per_file = 100);
  LoadWorkload(const LoadWorkload&) = delete;
  LoadWorkload& operator=(const LoadWorkload&) = delete;
  ~LoadWorkload();

  [[nodiscard]] std::string get_yaml_mod_directory() const {
    return (directory_ / "yaml").string();
  }
  [[nodiscard]] std::string get_nyan_mod_directory() const {
    return (directory_ / "nyan").string();
  }
  [[nodiscard]] const std::vector<std::string>& get_yaml_files() const { return yaml_files_; }

 private:
  std::filesystem::path directory_;
  std::vector<std::string> yaml_files_;
};

}  // namespace reliquary::bench
