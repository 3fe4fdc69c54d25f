#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <reliquary/mods.hpp>
#include <thread>

#include "api/mods/helpers.hpp"

namespace reliquary::test {
namespace {

namespace fs = std::filesystem;

class Disk : public testing::Test {
 protected:
  ~Disk() override { fs::remove_all(root_); }

  [[nodiscard]] std::string get_path(const std::string& name) const {
    return (root_ / name).generic_string();
  }
  void write_file(const std::string& name, std::string_view text) const {
    fs::create_directories((root_ / name).parent_path());
    ASSERT_TRUE(replace_file(get_path(name), text));
  }
  [[nodiscard]] std::string read_file(const std::string& name) const {
    return *disk_files()->read(get_path(name), 100);
  }
  [[nodiscard]] std::string load_and_summarize(const std::string& mod) const {
    return summarize_diagnostics(load({get_path(mod)}), get_path(""));
  }

 private:
  fs::path root_ =
      fs::temp_directory_path() / ("reliquary-" + std::to_string(std::random_device{}()));
};

TEST_F(Disk, ReplacingKeepsPermissionsAndLinks) {
  write_file("real", "old");
  const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(get_path("real"), owner_only);
  fs::create_symlink("real", get_path("link"));
  write_file("link", "new");
  EXPECT_EQ(read_file("real"), "new");
  EXPECT_TRUE(fs::is_symlink(get_path("link")));
  EXPECT_EQ(fs::status(get_path("real")).permissions(), owner_only);
  EXPECT_EQ(disk_files()->list(get_path(""))->size(), 2U);
}

TEST_F(Disk, FailedReplacementChangesNothing) {
  write_file("kept", "old");
  fs::permissions(get_path("kept"), fs::perms::owner_read);
  EXPECT_FALSE(replace_file(get_path("kept"), "new"));
  EXPECT_FALSE(replace_file(get_path("no/directory"), "new"));
  EXPECT_FALSE(replace_file(get_path(""), "new"));
  EXPECT_EQ(read_file("kept"), "old");
  EXPECT_EQ(disk_files()->list(get_path(""))->size(), 1U);
}

TEST_F(Disk, LinkOutsideModIsRejected) {
  write_file("m/a.yaml", "A: {is: Item}");
  write_file("m2/secret.yaml", "secret");
  fs::create_symlink("../m2/secret.yaml", get_path("m/b.yaml"));
  fs::create_symlink("../m2/secret.yaml", get_path("m/mod.yaml"));
  fs::create_directory_symlink("../m2", get_path("m/c"));
  fs::create_symlink("nowhere", get_path("m/d.yaml"));
  EXPECT_EQ(load_and_summarize("m"),
            "m/b.yaml:1 link-outside-mod, m/c:1 link-outside-mod, m/d.yaml:1 unreadable, "
            "m/mod.yaml:1 link-outside-mod");
}

TEST_F(Disk, FileValueOutsideModIsRejected) {
  write_file("m/a.yaml", "A: {is: Item, icon: in.png}\nB: {is: Item, icon: out.png}");
  write_file("m/b.nyan", "C(Item):\n    icon = \".art/secret.png\"");
  write_file("m/real.png", "");
  write_file("m2/secret.png", "");
  fs::create_symlink("real.png", get_path("m/in.png"));
  fs::create_symlink("../m2/secret.png", get_path("m/out.png"));
  fs::create_directory_symlink("../m2", get_path("m/.art"));
  EXPECT_EQ(load_and_summarize("m"), "m/a.yaml:2 file-outside-mod, m/b.nyan:2 file-outside-mod");
}

TEST_F(Disk, DanglingLinkOutsideModIsRejected) {
  write_file("m/a.yaml", "A: {is: Item, icon: later.png}");
  fs::create_symlink("../later.png", get_path("m/later.png"));
  EXPECT_EQ(load_and_summarize("m"), "m/a.yaml:1 file-outside-mod");
}

TEST_F(Disk, LinkedFileIsReadOnce) {
  write_file("m/sub/a.yaml", "A: {is: Item}");
  write_file("m/.hidden/b.yaml", "B: {is: A}");
  fs::create_symlink("sub/a.yaml", get_path("m/again.yaml"));
  fs::create_directory_symlink("..", get_path("m/sub/up"));
  fs::create_directory_symlink(".hidden", get_path("m/shown"));
  fs::create_directory_symlink("m", get_path("linked"));
  EXPECT_TRUE(require_graph(load({get_path("m"), get_path("linked")})).find_object("linked.B"));
}

TEST_F(Disk, ReplacingKeepsOwnerAndGroup) {
  write_file("file", "old");
  if (chown(get_path("file").c_str(), 1234, 5678) != 0) GTEST_SKIP() << "chown needs root";
  write_file("file", "new");
  struct stat status{};
  ASSERT_EQ(stat(get_path("file").c_str(), &status), 0);
  EXPECT_EQ(std::pair(status.st_uid, status.st_gid), std::pair(1234U, 5678U));
}

TEST_F(Disk, ReplacingRemovesOnlyAbandonedTemporaryFiles) {
  write_file("save", "old");
  for (const char* name : {".draft-3735928559", ".draft-4000000000", ".draft-2", ".draft-notes"}) {
    std::ofstream{get_path(name)} << "partial";
  }
  const int live_writer = open(get_path(".draft-4000000000").c_str(), O_RDWR);
  ASSERT_EQ(flock(live_writer, LOCK_EX), 0);
  write_file("other", "new");
  close(live_writer);
  EXPECT_FALSE(fs::exists(get_path(".draft-3735928559")));
  EXPECT_EQ(disk_files()->list(get_path(""))->size(), 5U);
  write_file("save", "new");
  EXPECT_FALSE(fs::exists(get_path(".draft-4000000000")));
}

TEST_F(Disk, ConcurrentWritersAllSucceed) {
  write_file("save", "");
  {
    std::vector<std::jthread> writers;
    for (const char letter : {'a', 'b', 'c', 'd'}) {
      writers.emplace_back([this, letter] {
        for (int i = 0; i < 20; ++i)
          EXPECT_EQ(replace_file(get_path("save"), std::string(50, letter)).error(), "");
      });
    }
  }
  EXPECT_EQ(read_file("save"), std::string(50, read_file("save").at(0)));
  EXPECT_EQ(disk_files()->list(get_path(""))->size(), 1U);
}

TEST_F(Disk, EnclosingModIsFoundThroughLinkedDirectory) {
  write_file("m/mod.yaml", "name: m");
  write_file("m/sub/a.yaml", "");
  fs::create_directory_symlink("m/sub", get_path("link"));
  EXPECT_EQ(find_enclosing_mod(get_path("link/a.yaml"), *disk_files()),
            disk_files()->canonical(get_path("m")));
}

}  // namespace
}  // namespace reliquary::test
