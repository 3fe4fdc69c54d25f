#pragma once

// The two interfaces under the same names, so that each case is written once.

#include <reliquary/reliquary.h>

#include <memory>
#include <reliquary/world.hpp>
#include <stdexcept>
#include <vector>

#include "support/mods.hpp"

namespace reliquary::bench {

class CppWorld : public World {
 public:
  using World::World;

  static Graph load(const std::string& mod) { return test::load_graph(mod); }
  Result set_team(PlayerId player, std::uint32_t team) { return apply(SetTeam{player, team}); }
  Result send_signal(Entity entity, TypeId signal, Entity target) {
    return apply(SendSignal{entity, signal, target});
  }
  Result apply_effect(Entity entity, TypeId effect) { return apply(ApplyEffect{entity, effect}); }
  Result change_pool(Entity entity, TypeId pool, Number amount) {
    return apply(ChangePool{entity, pool, amount});
  }
  [[nodiscard]] std::size_t count_terms(Entity entity, TypeId stat) const {
    return stat_terms(entity, stat)->terms.size();
  }
  static std::size_t count_saved_entities(const Graph& rules, const Bytes& save) {
    return open(rules, save)->get_entity_count();
  }
};

// Its TypeId and FieldId hold the numbers of the C interface.
class CWorld {
 public:
  using Rules = std::shared_ptr<rq_rules>;
  using Save = std::shared_ptr<rq_bytes>;

  static Rules load(const std::string& mod) {
    const char* path = "m";
    const rq_file file{"m/a.yaml", mod.data(), mod.size()};
    rq_load_options options{};
    options.files = &file;
    options.file_count = 1;
    return {rq_load(&path, 1, &options, nullptr), rq_rules_free};
  }

  explicit CWorld(const Rules& rules) : world_{rq_world_new(rules.get(), nullptr)} {
    if (world_ == nullptr) throw std::runtime_error{"a mod does not load through the C interface"};
  }
  CWorld(const CWorld& other) : world_{rq_world_copy(other.world_, nullptr)} {}
  CWorld& operator=(const CWorld& other) {
    if (this != &other) rq_world_assign(world_, other.world_, nullptr);
    return *this;
  }
  ~CWorld() { rq_world_free(world_); }

  [[nodiscard]] TypeId type(const std::string& name) const {
    return TypeId{rq_find_type(world_, name.c_str()).id};
  }
  [[nodiscard]] FieldId field(TypeId type, const char* name) const {
    return FieldId{rq_find_field(world_, to_c(type), name).id};
  }

  SpawnResult spawn(TypeId type, PlayerId player = {}) {
    return {to_cpp(rq_spawn(world_, to_c(type), player.index, 1))};
  }
  Result give(Entity holder, TypeId item, std::int64_t count = 1) {
    return to_cpp(rq_give(world_, to_c(holder), to_c(item), count));
  }
  Result pickup(Entity holder, Entity pile) {
    return to_cpp(rq_pickup(world_, to_c(holder), to_c(pile), RQ_ALL));
  }
  Result drop(Entity holder, TypeId item, std::int64_t count) {
    return to_cpp(rq_drop(world_, to_c(holder), to_c_item(item), count));
  }
  Result transfer(Entity giver, Entity receiver, TypeId item, std::int64_t count) {
    return to_cpp(rq_transfer(world_, to_c(giver), to_c(receiver), to_c_item(item), count));
  }
  Result swap(Entity first, TypeId first_item, Entity second, TypeId other) {
    return to_cpp(
        rq_swap(world_, to_c(first), to_c_item(first_item), to_c(second), to_c_item(other)));
  }
  Result use(Entity user, TypeId item) {
    return to_cpp(rq_use(world_, to_c(user), to_c_item(item), {}));
  }
  Result exchange(Entity customer, Entity vendor, TypeId offer) {
    return to_cpp(rq_exchange(world_, to_c(customer), to_c(vendor), to_c(offer)));
  }
  Result destroy(Entity entity) { return to_cpp(rq_destroy(world_, to_c(entity))); }
  Result convert(Entity entity, PlayerId player) {
    return to_cpp(rq_convert(world_, to_c(entity), player.index));
  }
  Result research(PlayerId player, TypeId tech) {
    return to_cpp(rq_research(world_, player.index, to_c(tech)));
  }
  Result advance(std::int64_t milliseconds) { return to_cpp(rq_advance(world_, milliseconds)); }
  Result set_team(PlayerId player, std::uint32_t team) {
    return to_cpp(rq_set_team(world_, player.index, team));
  }
  Result set_link(Entity entity, TypeId link, std::span<const Entity> members) {
    members_.clear();
    for (const Entity member : members) members_.push_back(to_c(member));
    return to_cpp(
        rq_set_link(world_, to_c(entity), to_c(link), {members_.data(), members_.size()}));
  }
  Result send_signal(Entity entity, TypeId signal, Entity target) {
    return to_cpp(rq_send_signal(world_, to_c(entity), to_c(signal), to_c(target)));
  }
  Result apply_effect(Entity entity, TypeId effect) {
    return to_cpp(rq_apply_effect(world_, to_c(entity), to_c(effect), {}));
  }
  Result change_pool(Entity entity, TypeId pool, Number amount) {
    return to_cpp(rq_change_pool(world_, to_c(entity), to_c(pool), amount.millionths));
  }
  Result reload(const Rules& rules) { return to_cpp(rq_reload(world_, rules.get())); }

  Result ask(const Pickup& order) const {
    return ask(
        {RQ_PICKUP, {.pickup = {to_c(order.holder), to_c(order.pile), order.count, {}, false}}});
  }
  Result ask(const Drop& order) const {
    return ask(
        {RQ_DROP, {.drop = {to_c(order.holder), to_c_item(order.item), order.count, {}, false}}});
  }
  Result ask(const Transfer& order) const {
    return ask({RQ_TRANSFER,
                {.transfer = {to_c(order.giver),
                              to_c(order.receiver),
                              to_c_item(order.item),
                              order.count,
                              {},
                              {},
                              {},
                              false}}});
  }
  Result ask(const Swap& order) const {
    return ask({RQ_SWAP,
                {.swap = {to_c(order.first), to_c_item(order.first_item), to_c(order.second),
                          to_c_item(order.second_item)}}});
  }
  Result ask(const Use& order) const {
    return ask({RQ_USE, {.use = {to_c(order.user), to_c_item(order.item), {}, {}}}});
  }
  Result ask(const Exchange& order) const {
    return ask(
        {RQ_EXCHANGE,
         {.exchange = {to_c(order.customer), to_c(order.vendor), to_c(order.exchange), {}}}});
  }

  [[nodiscard]] std::span<const rq_event> events() {
    std::size_t count = 0;
    const rq_event* first = rq_events(world_, &count);
    return {first, count};
  }
  void clear_events() { rq_clear_events(world_); }

  [[nodiscard]] std::optional<Number> get_stat(Entity entity, TypeId stat) const {
    Number value;
    if (!rq_get_stat(world_, to_c(entity), to_c(stat), &value.millionths)) return std::nullopt;
    return value;
  }
  [[nodiscard]] std::optional<Number> get_pool(Entity entity, TypeId pool) const {
    Number amount;
    if (!rq_get_pool(world_, to_c(entity), to_c(pool), &amount.millionths)) return std::nullopt;
    return amount;
  }
  [[nodiscard]] bool has_ability(Entity entity, TypeId ability) const {
    return rq_has_ability(world_, to_c(entity), to_c(ability));
  }
  [[nodiscard]] Value value(PlayerId player, TypeId type, FieldId field) const {
    return Value::integer(rq_read(world_, player.index, to_c(type), {field.index}).scalar);
  }
  [[nodiscard]] std::size_t count_terms(Entity entity, TypeId stat) const {
    rq_stat_term terms[8];
    return rq_stat_terms(world_, to_c(entity), to_c(stat), terms, std::size(terms));
  }
  [[nodiscard]] std::size_t get_entity_count() const { return rq_get_entity_count(world_); }

  [[nodiscard]] std::uint64_t hash() const { return rq_world_hash(world_); }
  [[nodiscard]] Save save() const {
    return {new rq_bytes{rq_save(world_, nullptr)}, [](rq_bytes* bytes) {
              rq_bytes_free(bytes);
              delete bytes;
            }};
  }
  static std::size_t count_saved_entities(const Rules& rules, const Save& save) {
    const std::shared_ptr<rq_world> world{rq_open(rules.get(), save->data, save->size, nullptr),
                                          rq_world_free};
    return rq_get_entity_count(world.get());
  }

 private:
  static rq_entity to_c(Entity entity) { return {entity.index, entity.generation}; }
  static rq_type to_c(TypeId type) { return {type.index}; }
  static rq_item to_c_item(const ItemRef& item) { return {to_c(item.type), {}, {}, 0}; }
  static Result to_cpp(const rq_result& result) {
    return {.done = result.done, .entity = {result.entity.index, result.entity.generation}};
  }
  Result ask(const rq_command& order) const { return to_cpp(rq_ask(world_, &order)); }

  rq_world* world_;
  std::vector<rq_entity> members_;  // the argument of `rq_set_link`
};

}  // namespace reliquary::bench
