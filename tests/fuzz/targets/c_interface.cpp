#include <reliquary/reliquary.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "support/random.hpp"
#include "targets.hpp"

namespace reliquary::fuzz {
namespace {

using Rules = std::unique_ptr<rq_rules, void (*)(rq_rules*)>;
using Handle = std::unique_ptr<rq_world, void (*)(rq_world*)>;

Rules load_rules(int revision) {
  const std::string text = generate_mod_text(revision);
  const char* path = "m";
  const rq_file file{"m/a.yaml", text.data(), text.size()};
  rq_load_options options{};
  options.files = &file;
  options.file_count = 1;
  return {rq_load(&path, 1, &options, nullptr), rq_rules_free};
}

const rq_rules* get_rules(int number) {
  static const Rules revisions[] = {load_rules(0), load_rules(1)};
  return revisions[number].get();
}

// Reads the input as a sequence of calls. Braced lists fix the order of evaluation.
class CallSequence {
 public:
  explicit CallSequence(std::string_view input) : input_{input} {}

  void run() {
    while (!input_.empty()) {
      const unsigned call = read_byte() % 36;
      if (call <= RQ_SET_SEED + 1) apply(read_command(call));
      if (call == 28) run_queries(read_entity());
      if (call == 29)
        static_cast<void>(rq_reload(world(), get_rules(static_cast<int>(read_byte() % 2))));
      if (call == 30) reopen();
      if (call == 31) world_.reset(rq_world_copy(world(), nullptr));
      if (call == 32) rq_clear_events(world());
      if (call >= 33) apply(read_command(call % 2 == 0 ? RQ_SPAWN : RQ_GIVE));
    }
    reopen();
  }

 private:
  rq_world* world() { return world_.get(); }

  unsigned read_byte() {
    if (input_.empty()) return 0;
    return static_cast<unsigned char>(std::exchange(input_, input_.substr(1)).front());
  }
  std::int64_t read_count() {
    const unsigned choice = read_byte();
    const std::int64_t edge_values[] = {RQ_ALL,    INT64_MAX, -INT64_MAX, -1,
                                        1LL << 32, RQ_ONE,    -RQ_ONE,    999};
    return choice < 128 ? choice % 8 : edge_values[choice % 8];
  }
  rq_player read_player() { return read_byte() % 4 == 3 ? read_byte() * 2 : read_byte() % 3; }
  // Ids are interned for the process, so their values depend on what else was loaded.
  rq_type read_type() {
    rq_type types[256]{};
    rq_get_types(world(), types + 1, std::size(types) - 2);
    types[255] = {UINT32_MAX};
    return types[read_byte()];
  }
  rq_type read_optional_type() { return read_byte() % 4 == 3 ? read_type() : rq_type{}; }
  rq_entity read_entity() {
    rq_entity entities[16];
    const std::size_t size = std::min(std::size(entities), rq_get_entities(world(), entities, 16));
    const unsigned choice = read_byte();
    return choice < 224 && size > 0 ? entities[choice % size] : rq_entity{choice % 16, read_byte()};
  }
  rq_item read_item() {
    const unsigned member_mask = read_byte() % 8;
    return {member_mask & 1 ? read_type() : rq_type{},
            member_mask & 2 ? read_entity() : rq_entity{},
            member_mask & 4 ? read_type() : rq_type{}, member_mask & 4 ? read_byte() % 4 : 0};
  }
  bool read_flag() { return read_byte() % 4 == 3; }

  rq_command read_command(rq_command_kind kind) {
    rq_command command{};
    command.kind = kind;
    auto& as = command.as;
    // clang-format off
    switch (kind) {
      case RQ_PICKUP: as.pickup = {read_entity(), read_entity(), read_count(), read_optional_type(), read_flag()}; break;
      case RQ_DROP: as.drop = {read_entity(), read_item(), read_count(), read_optional_type(), read_flag()}; break;
      case RQ_TRANSFER: as.transfer = {read_entity(), read_entity(), read_item(), read_count(), read_entity(),
                                       read_optional_type(), read_optional_type(), read_flag()}; break;
      case RQ_SWAP: as.swap = {read_entity(), read_item(), read_entity(), read_item()}; break;
      case RQ_USE: as.use = {read_entity(), read_item(), read_entity(), read_optional_type()}; break;
      case RQ_EXCHANGE: as.exchange = {read_entity(), read_entity(), read_type(), {}};
                        for (unsigned i = read_byte() % 3; i > 0; --i) {
                          as.exchange.items[i] = read_item();
                        }
                        break;
      case RQ_SPAWN: as.spawn = {read_type(), read_player(), read_flag() ? read_count() : 1}; break;
      case RQ_GIVE: as.give = {read_entity(), read_type(), read_count(), read_optional_type(), read_flag()}; break;
      case RQ_TAKE: as.take = {read_entity(), read_item(), read_count(), read_optional_type(), read_flag()}; break;
      case RQ_MERGE: as.merge = {read_entity(), read_entity(), read_count(), read_flag()}; break;
      case RQ_SWAP_SLOTS: as.swap_slots = {read_entity(), read_type(), read_byte() % 5, read_byte() % 5}; break;
      case RQ_GRANT: as.grant = {read_entity(), read_type(), read_count()}; break;
      case RQ_REVOKE: as.revoke = {read_entity(), read_type(), read_count(), read_flag()}; break;
      case RQ_CHANGE_DURABILITY: as.change_durability = {read_entity(), read_count()}; break;
      case RQ_CHANGE_POOL: as.change_pool = {read_entity(), read_type(), read_count(), read_flag()}; break;
      case RQ_CHANGE_RESOURCE: as.change_resource = {read_player(), read_type(), read_count(), read_flag()}; break;
      case RQ_DESTROY: as.destroy = {read_entity()}; break;
      case RQ_CONVERT: as.convert = {read_entity(), read_player()}; break;
      case RQ_TRANSFORM: as.transform = {read_entity(), read_type()}; break;
      case RQ_RESEARCH: as.research = {read_player(), read_type()}; break;
      // Periodic triggers make a long advance slow by design, which libFuzzer would report as a hang.
      case RQ_ADVANCE: as.advance = {read_count() % 5000}; break;
      case RQ_SET_TEAM: as.set_team = {read_player(), read_player()}; break;
      case RQ_SET_LINK: link_members_ = {read_entity(), read_entity(), read_entity()};
                        as.set_link = {read_entity(), read_type(), {link_members_.data(), read_byte() % 4}}; break;
      case RQ_SEND_SIGNAL: as.send_signal = {read_entity(), read_type(), read_entity()}; break;
      case RQ_APPLY_EFFECT: as.apply_effect = {read_entity(), read_type(), read_entity()}; break;
      case RQ_SET_SEED: as.set_seed = {read_count()}; break;
      default: break;
    }
    // clang-format on
    return command;
  }

  void apply(const rq_command& command) {
    const std::uint64_t before = rq_world_hash(world());
    const rq_result dry_run = rq_preview_command(world(), &command, read_entity(), preview_.get());
    const rq_result result = rq_apply(world(), &command);
    require(result.flaw != RQ_FLAW_OUT_OF_MEMORY, "no command throws");
    require(result.done || rq_world_hash(world()) == before, "a refusal changes nothing");
    require(dry_run.done == result.done && dry_run.reason == result.reason &&
                dry_run.moved == result.moved && dry_run.amount == result.amount,
            "a dry run has the result of its command");
    char text[40];
    require(rq_describe(world(), result, text, sizeof text) > 0 || result.done,
            "a refusal has a description");
    std::size_t events = 0;
    rq_events(world(), &events);
  }

  void run_queries(rq_entity entity) {
    const rq_type type = read_type();
    rq_slot slots[2];
    rq_type_count counts[2];
    rq_timer timers[2];
    rq_stat_term terms[2];
    rq_bonus_source sources[2];
    rq_get_slots(world(), entity, type, slots, 2);
    rq_get_boni(world(), entity, counts, 2);
    rq_get_player_item_counts(world(), read_player(), counts, 2);
    rq_get_timers(world(), entity, timers, 2);
    rq_count_items(world(), entity, type, read_optional_type());
    require(
        rq_has_ability(world(), entity, type) == (rq_find_ability(world(), entity, type).id != 0),
        "rq_has_ability agrees with rq_find_ability");
    rq_get_income(world(), read_player(), type);
    rq_get_pool(world(), entity, type, nullptr);
    if (rq_stat_terms(world(), entity, type, terms, 2) > 0) {
      require(rq_get_stat_sources(world(), entity, type, terms[0].bonus, sources, 2) > 0,
              "a term has a source");
    }
    const rq_value value = rq_read(world(), read_player(), type, {read_byte()});
    rq_get_element(world(), &value, read_byte());
    rq_get_key(world(), &value, read_byte());
  }

  void reopen() {
    rq_bytes save = rq_save(world(), nullptr);
    Handle opened{rq_open(get_rules(0), save.data, save.size, nullptr), rq_world_free};
    if (rq_first_difference(world(), opened.get(), nullptr)) {
      opened.reset(rq_open(get_rules(1), save.data, save.size, nullptr));
    }
    require(rq_load_save(world(), save.data, save.size, nullptr), "a save loads in place");
    require(rq_validate_world(world(), nullptr), "a loaded world is valid");
    rq_bytes_free(&save);
    require(rq_world_hash(opened.get()) == rq_world_hash(world()),
            "an opened save has the same hash");
    world_ = std::move(opened);
  }

  static const rq_world* empty_world() {
    static const Handle empty{rq_world_new(get_rules(0), nullptr), rq_world_free};
    return empty.get();
  }

  std::string_view input_;
  std::array<rq_entity, 3> link_members_{};
  Handle world_{rq_world_copy(empty_world(), nullptr), rq_world_free};
  std::unique_ptr<rq_preview, void (*)(rq_preview*)> preview_{rq_preview_new(), rq_preview_free};
};

Inputs seeds() {
  test::Random random{1};
  Inputs inputs(8, std::string(1000, '\0'));
  for (std::string& input : inputs) {
    for (char& byte : input) byte = static_cast<char>(random.next_below(256));
  }
  return inputs;
}

}  // namespace

const Target c_calls{"c", [](const std::string& input) { CallSequence{input}.run(); }, seeds};

}  // namespace reliquary::fuzz
