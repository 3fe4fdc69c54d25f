// Applies each typo of a kind to sample.yaml, one at a time. Each must cause one error, or leave
// the rules unchanged.

#include "api/compiler/helpers.hpp"

namespace reliquary::test {
namespace {

class Mutation : public testing::Test {
 protected:
  Mutation() {
    std::istringstream text{sample_};
    for (std::string line; std::getline(text, line);) lines.push_back(line + '\n');
  }

  [[nodiscard]] std::size_t depth(std::size_t line) const {
    return lines[line].find_first_not_of(' ');
  }

  // Returns the index after the lines that are indented below `line`.
  [[nodiscard]] std::size_t block_end(std::size_t line) const {
    std::size_t end = line + 1;
    while (end < lines.size() && depth(end) > depth(line)) ++end;
    return end;
  }

  void expect_one_message(const std::vector<std::string>& mutated, std::size_t line) const {
    const LoadResult loaded = load_text(joined(mutated, "", std::identity{}));
    EXPECT_TRUE(loaded ? loaded.graph().hash() == hash_ : loaded.diagnostics().size() == 1)
        << "from line " << line + 1 << ":\n"
        << mutated[line] << format_messages(loaded.diagnostics());
  }

  // One level too much, and one too little.
  void shift(std::size_t first, std::size_t end) const {
    std::vector<std::string> more = lines;
    std::vector<std::string> less = lines;
    for (std::size_t line = first; line < end; ++line) {
      more[line].insert(0, "  ");
      if (depth(first) > 0) less[line].erase(0, 2);
    }
    expect_one_message(more, first);
    expect_one_message(less, first);
  }

  std::vector<std::string> lines;

 private:
  std::string sample_ = read_text("tests/api/compiler/sample.yaml");
  std::uint64_t hash_ = load_graph(sample_).hash();
};

TEST_F(Mutation, MisindentedLineGivesOneError) {
  ASSERT_FALSE(lines.empty());
  for (std::size_t line = 0; line < lines.size(); ++line) shift(line, line + 1);
}

TEST_F(Mutation, MisindentedBlockGivesOneError) {
  for (std::size_t line = 0; line < lines.size(); ++line) {
    if (block_end(line) == line + 1) continue;
    shift(line, block_end(line));
    shift(line + 1, block_end(line));
  }
}

TEST_F(Mutation, MissingPunctuationGivesOneError) {
  for (std::size_t line = 0; line < lines.size(); ++line) {
    for (std::size_t at = 0; at < lines[line].size(); ++at) {
      if (!std::string_view{":,-{}[]"}.contains(lines[line][at])) continue;
      std::vector<std::string> mutated = lines;
      mutated[line][at] = ' ';
      expect_one_message(mutated, line);
    }
  }
}

}  // namespace
}  // namespace reliquary::test
