#include <algorithm>
#include <reliquary/number.hpp>
#include <utility>

#include "mod_writer.hpp"

namespace reliquary::test::mod_generator {

Names make_names(const std::string& prefix, int count) {
  Names names;
  for (int i = 0; i < count; ++i) names.push_back(prefix + std::to_string(i));
  return names;
}

Names operator+(Names left, const Names& right) {
  left.append_range(right);
  return left;
}

Names take_first(const Names& names, int count) { return {names.begin(), names.begin() + count}; }

std::string concatenate(std::initializer_list<std::string> parts) {
  std::string text;
  for (const std::string& part : parts) text += part;
  return text;
}

bool ModWriter::has_feature(Feature feature) const {
  if (options_.seed % 5 < 2) return options_.seed % 5 == 0;
  return mix_bits(options_.seed * 100 + static_cast<std::uint64_t>(feature)) % 5 < 3;
}

Layout ModWriter::pick_layout() const {
  // The runtime's fastest path needs a compact mod without features.
  if (options_.seed % 10 == 1) return Layout::compact;
  return Random{options_.seed}.pick_from(
      {Layout::compact, Layout::nested, Layout::nested, Layout::nested, Layout::wide});
}

Names ModWriter::select_if(Feature feature, Names names) const {
  return has_feature(feature) ? std::move(names) : Names{};
}

std::string ModWriter::get_current_name(const char* even, const char* odd) const {
  return options_.revision % 2 == 0 ? even : odd;
}

std::ostream& ModWriter::declare_object(const std::string& name, const Names& parents) {
  std::uint64_t seed = options_.seed;
  for (const char letter : name) seed = mix_bits(seed + static_cast<unsigned char>(letter));
  const std::uint64_t revision_seed =
      mix_bits(seed + static_cast<std::uint64_t>(options_.revision));
  random_ = Random{options_.revision > 0 && revision_seed % 4 == 0 ? revision_seed : seed};
  out_ = &objects_[revision_seed];
  return *out_ << name << ": {is: " << random_.pick_from(parents);
}

std::ostream& ModWriter::declare_object(const std::string& name, const char* parent) {
  return declare_object(name, Names{parent});
}

Names ModWriter::pick_names(const Names& names, int min, int max) {
  Names picked;
  for (int count = random_.next_between(min, max); count > 0; --count) {
    std::string name = random_.pick_from(names);
    if (!std::ranges::contains(picked, name)) picked.push_back(std::move(name));
  }
  return picked;
}

std::string ModWriter::format_list(const Names& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : ", ") + name;
  return "[" + text + "]";
}

std::string ModWriter::format_list(const Names& names, int min, int max) {
  return format_list(pick_names(names, min, max));
}

std::string ModWriter::pick_number(int min, int max) {
  std::int64_t millionths = random_.next_between(min, max) * Number::scale;
  if (random_.next_one_in(2)) millionths += random_.next_below(1'000'000);
  if (mix_bits(options_.seed) % 8 == 0 && random_.next_one_in(6)) {
    millionths = std::clamp<std::int64_t>(millionths, -9'000'000, 9'000'000) * 1'000'000'000'000;
  }
  return to_string(Number::from_millionths(millionths));
}

std::string ModWriter::write_mod() {
  for (const std::string& name : resources_) declare_object(name, "Resource");
  write_stats();
  write_scopes();
  write_boni();
  write_effects();
  if (has_feature(Feature::effects)) write_item_effects();
  write_cooldowns();
  write_abilities();
  if (has_feature(Feature::triggers)) write_triggers();
  for (int level = 0; level < 6; ++level) write_inventory(level);
  write_items();
  write_holders();
  for (const std::string& name : make_names("Tech", 5)) write_tech(name);
  std::string text;
  for (const auto& [sort_key, object] : objects_) text += object.str() + "}\n";
  return text;
}

}  // namespace reliquary::test::mod_generator

std::string reliquary::test::generate_random_mod(const RandomModOptions& options) {
  return mod_generator::ModWriter{options}.write_mod();
}
