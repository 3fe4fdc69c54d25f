#include <xxhash.h>

#include <array>
#include <boost/endian/conversion.hpp>

#include "serialization/serialization.hpp"
#include "state/records.hpp"

namespace reliquary::serialization {
namespace {

// Hashes 64-bit words in blocks, each seeded with the hash of the previous one.
class WordHasher {
 public:
  void add_word(std::uint64_t word) {
    block_[size_++] = boost::endian::native_to_little(word);
    if (size_ == block_.size()) flush_block();
  }

  std::uint64_t flush_block() {
    hash_ = XXH3_64bits_withSeed(block_.data(), std::exchange(size_, 0) * sizeof block_[0], hash_);
    return hash_;
  }

 private:
  std::array<std::uint64_t, 1024> block_{};
  std::size_t size_ = 0;
  std::uint64_t hash_ = 0;
};

}  // namespace

std::uint64_t compute_hash(state::State& state) {
  const rules::Catalog& catalog = *state.catalog;
  WordHasher hasher;
  hasher.add_word(catalog.graph().hash());
  visit_all_records(state, [&]<class T>(state::EntityIndex entity, const T& record) {
    hasher.add_word(std::uint64_t{entity} << 32 | boost::mp11::mp_find<state::RecordTypes, T>());
    record.visit_fields([&]<class Description>(std::string_view, const auto& field, Description) {
      if constexpr (std::same_as<Description, components::Role>) {
        hasher.add_word(catalog.get_name_hash(field));
      } else if constexpr (std::same_as<Description, components::Digits>) {
        hasher.add_word(XXH3_64bits(field.data(), field.size()));
      } else if constexpr (!std::same_as<Description, components::Opaque>) {
        hasher.add_word(static_cast<std::uint64_t>(field));
      }
    });
  });
  return hasher.flush_block();
}

}  // namespace reliquary::serialization
