#include <algorithm>
#include <locale>
#include <sstream>

#include "driver.hpp"
#include "support/mods.hpp"
#include "support/random_mod.hpp"

namespace reliquary::test {
namespace {

class ReversedFiles final : public FileSystem {
 public:
  explicit ReversedFiles(std::shared_ptr<const FileSystem> files) : files_{std::move(files)} {}

  [[nodiscard]] FileKind kind(const std::string& path) const override { return files_->kind(path); }
  Expected<std::vector<DirectoryEntry>> list(const std::string& directory) const override {
    auto entries = files_->list(directory);
    if (entries) std::reverse(entries->begin(), entries->end());
    return entries;
  }
  Expected<std::string> read(const std::string& path, std::size_t max_bytes) const override {
    return files_->read(path, max_bytes);
  }
  [[nodiscard]] std::string canonical(const std::string& path) const override {
    return files_->canonical(path);
  }

 private:
  std::shared_ptr<const FileSystem> files_;
};

}  // namespace

Graph load_random_mod(std::uint64_t seed, int revision, const Settings& settings) {
  // The library is under test in the selected locale; the mod generator is not.
  const std::locale tested_locale = std::locale::global(std::locale::classic());
  std::istringstream objects{generate_random_mod({seed, revision, seed % 4 == 0})};
  std::locale::global(tested_locale);

  std::map<std::string, std::string> files{{"m/mod.yaml", "name: m\n"}};
  for (std::string object; std::getline(objects, object);) {
    const std::string directory = files.size() % 2 == 0 ? "m/I/" : "m/i_";
    files[directory + std::to_string(files.size()) + ".yaml"] = object;
  }
  LoadOptions options{.files = memory_files(std::move(files)),
                      .threads = static_cast<unsigned>(settings.get_integer("threads"))};
  if (settings.get_text("order") == "reverse") {
    options.files = std::make_shared<ReversedFiles>(options.files);
  }
  return require_graph(load({"m"}, options));
}

}  // namespace reliquary::test
