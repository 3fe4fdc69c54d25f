#include "scaling.hpp"

namespace reliquary::bench {

void compare_sizes(Bench& bench, const std::string& name, std::size_t min_size,
                   const RunFactory& cpp, const RunFactory& c, const RunFactory& array) {
  for (const std::size_t size : {min_size, min_size * 10, min_size * 100}) {
    const std::string sized = name + '/' + format_size(size);
    if (!bench.is_selected(sized)) continue;
    std::vector<Peer> peers{{"C", c(size)}};
    if (size > min_size) peers.push_back({"at " + format_size(min_size), cpp(min_size)});
    if (array) peers.push_back({"array", array(size)});
    bench.compare(sized, cpp(size), peers);
  }
}

}  // namespace reliquary::bench
