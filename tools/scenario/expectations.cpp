#include "scenario/expectations.hpp"

#include <algorithm>
#include <format>
#include <reliquary/assert.hpp>
#include <reliquary/formula.hpp>

#include "common/text.hpp"
#include "scenario/command_builder.hpp"
#include "scenario/script.hpp"
#include "scenario/world_formatter.hpp"

namespace reliquary::tools::scenario {
namespace {

// Returns whether some object is of both types, as a soldier is a Unit and an Item.
bool have_common_descendant(const Graph& graph, ObjectId first, ObjectId second) {
  if (graph.is_a(first, second) || graph.is_a(second, first)) return true;
  for (std::uint32_t i = 0; i < graph.object_count(); ++i) {
    if (graph.is_a(ObjectId{i}, first) && graph.is_a(ObjectId{i}, second)) return true;
  }
  return false;
}

bool matches_value(Value value, const Argument& argument) {
  const std::string word = to_lower_case(argument.word);
  const Expected<Number> number = parse_number(word);
  switch (value.kind()) {
    case Value::Kind::null:
      return word == "null";
    case Value::Kind::boolean:
      return value.as_bool() ? word == "true" || word == "yes" || word == "on"
                             : word == "false" || word == "no" || word == "off";
    case Value::Kind::integer:
      if (const Expected<std::int64_t> full_text = parse_int(word))
        return *full_text == value.as_int();
      return number && to_string(*number) == std::to_string(value.as_int());
    case Value::Kind::number:
      // A constant formula, such as a `when`, may be written as a bool.
      if (word == "true" || word == "false") {
        return value.as_number() == Number::from_integer(word == "true" ? 1 : 0);
      }
      return number && *number == value.as_number();
    case Value::Kind::formula:
      return argument.word == value.as_formula()->text();
    case Value::Kind::infinity:
      return word == (value.as_infinity() < 0 ? "-inf" : "inf");
    case Value::Kind::object:
      return argument.object == value.as_object();
    case Value::Kind::text:
    case Value::Kind::file:
      return argument.word == value.as_text();
    default:
      return false;
  }
}

class ExpectationChecker {
 public:
  ExpectationChecker(const Statement& statement, const Session& session)
      : statement_{statement}, session_{session}, world_{session.world()} {}

  void check() const {
    for (const Argument& argument : statement_.arguments) require_compatible_type(argument);
    switch (statement_.syntax->verb) {
      case Verb::expect_holds:
        return check_integer(count_held_items(), std::format("`{}` to hold {} `{}`", get_word(0),
                                                             get_word(2), get_word(1)));
      case Verb::expect_slots:
        return check_integer(count_used_slots(),
                             std::format("`{}` to use {} of its slots", get_word(0), get_word(1)));
      case Verb::expect_slot:
      case Verb::expect_slot_empty:
        return check_slot();
      case Verb::expect_has:
      case Verb::expect_lacks:
        return check_ability(statement_.syntax->verb == Verb::expect_has);
      case Verb::expect_bonus:
        return check_integer(world_.get_stack_count(get_entity(), get_type(1)),
                             format_expectation("the stacks of "));
      case Verb::expect_stat:
        return check_number(world_.get_stat(get_entity(), get_type(1)), format_expectation(""));
      case Verb::expect_pool:
        return check_number(world_.get_pool(get_entity(), get_type(1)), format_expectation(""));
      case Verb::expect_resource:
        return check_number(
            world_.resource(get_player(), get_type(1)),
            std::format("player {} to have {} `{}`", get_word(0), get_word(2), get_word(1)));
      case Verb::expect_income:
        return check_number(world_.get_income(get_player(), get_type(1)),
                            std::format("player {} to earn {} `{}` per second", get_word(0),
                                        get_word(2), get_word(1)));
      case Verb::expect_charges:
        return check_integer(
            world_.get_cooldown(get_entity(), get_type(1)).transform([](CooldownState cooldown) {
              return cooldown.charges;
            }),
            format_expectation("the charges of "));
      case Verb::expect_formula:
        return check_formula();
      case Verb::expect_value:
        return check_value();
      case Verb::expect_ground:
        return check_integer(count_ground_items(),
                             std::format("{} `{}` on the ground", get_word(1), get_word(0)));
      case Verb::expect_count:
        return check_integer(world_.get_pile_count(get_entity()), format_expectation("the count"));
      case Verb::expect_durability:
        return check_integer(world_.get_durability(get_entity()),
                             format_expectation("the durability"));
      case Verb::expect_owner:
        return check_integer(world_.exists(get_entity())
                                 ? std::optional<std::int64_t>{world_.get_owner(get_entity()).index}
                                 : std::nullopt,
                             format_expectation("the owner"));
      case Verb::expect_gone:
        if (world_.exists(get_entity()))
          fail(std::format("`{}` to be gone", get_word(0)), "that it exists");
        return;
      case Verb::expect_effect:
        return check_effect();
      case Verb::command:
      case Verb::label:
      case Verb::checkpoint:
        RELIQUARY_ASSERT(false && "the statement is not an expectation");
    }
  }

 private:
  [[nodiscard]] std::string_view get_word(std::size_t index) const {
    return statement_[index].word;
  }
  [[nodiscard]] Entity get_entity() const { return *statement_[0].entity; }
  [[nodiscard]] TypeId get_type(std::size_t index) const {
    return world_.type(statement_[index].object);
  }
  [[nodiscard]] const Argument& get_last_argument() const {
    return statement_[statement_.syntax->parameters.size() - 1];
  }
  [[nodiscard]] TypeId get_inventory() const {
    const Argument* const option = statement_.find_option("in");
    return option ? world_.type(option->object) : TypeId{};
  }

  [[nodiscard]] PlayerId get_player() const {
    const PlayerId player = to_player_id(statement_[0]);
    if (player.index < PlayerId::count) return player;
    throw ScenarioError{failure_code, get_word(0),
                        std::format("there is no player {}", get_word(0)), "players are 0 to 255"};
  }

  [[nodiscard]] std::string format_expectation(std::string_view what) const {
    const std::string object =
        statement_.arguments.size() > 2 ? std::format("`{}`", get_word(1)) : "";
    return std::format("{}{} of `{}` to be {}", what, object, get_word(0),
                       get_last_argument().word);
  }

  // An expectation about the wrong kind of object could never fail.
  void require_compatible_type(const Argument& argument) const {
    const Graph& graph = world_.graph();
    const ObjectId expected_type = argument.parameter->expected_type;
    if (std::string explanation = check_argument_kind(argument); !explanation.empty()) {
      throw ScenarioError{name_error_code, argument.word, std::move(explanation)};
    }
    if (argument.object && expected_type &&
        !have_common_descendant(graph, argument.object, expected_type)) {
      throw ScenarioError{
          name_error_code, argument.word,
          std::format("`{}` is no {}", argument.word, graph.short_name(expected_type))};
    }
  }

  [[noreturn]] void fail(std::string_view expected, std::string_view found) const {
    ScenarioError error{failure_code, get_last_argument().word,
                        std::format("expected {}, found {}", expected, found)};
    if (statement_[0].entity) {
      for (StatusLine& status_line : WorldFormatter{session_}.format_status(get_entity()))
        error.notes.push_back(std::move(status_line.text));
    }
    throw ScenarioError{error};
  }

  void check_integer(std::optional<std::int64_t> found, std::string_view expected) const {
    if (found != get_last_argument().integer)
      fail(expected, found ? std::to_string(*found) : "that it has none");
  }

  void check_number(std::optional<Number> found, std::string_view expected) const {
    if (found != get_last_argument().number)
      fail(expected, found ? to_string(*found) : "that it has none");
  }

  [[nodiscard]] std::int64_t count_held_items() const {
    if (!statement_[1].entity)
      return world_.count_items(get_entity(), get_type(1), get_inventory());
    const std::optional<ItemLocation> location = world_.get_item_location(*statement_[1].entity);
    return location && location->holder == get_entity() &&
           (!get_inventory() || location->inventory == get_inventory());
  }

  [[nodiscard]] std::int64_t count_used_slots() const {
    std::int64_t used = 0;
    for (const TypeId each : world_.get_inventories(get_entity())) {
      if (get_inventory() && each != get_inventory()) continue;
      for (const Slot& slot : world_.get_slots(get_entity(), each)) used += slot.count > 0 ? 1 : 0;
    }
    return used;
  }

  [[nodiscard]] std::int64_t count_ground_items() const {
    std::int64_t total = 0;
    for (const Entity each : world_.get_entities()) {
      const bool match = statement_[0].entity ? each == get_entity()
                                              : world_.is_a(world_.type_of(each), get_type(0),
                                                            world_.get_owner(each));
      if (match && !world_.get_item_location(each)) total += world_.get_pile_count(each);
    }
    return total;
  }

  void check_slot() const {
    const bool empty = statement_.syntax->verb == Verb::expect_slot_empty;
    const std::string expected =
        std::format("slot {} of `{}` to {}", get_word(2), get_word(1),
                    empty ? "be empty" : std::format("hold {} `{}`", get_word(4), get_word(3)));
    const std::vector<TypeId> active = world_.get_inventories(get_entity());
    if (!std::ranges::contains(active, get_type(1))) {
      if (empty && statement_[2].integer >= 1) return;  // an inactive inventory is always empty
      fail(expected, "no such active inventory");
    }
    const std::vector<Slot> slots = world_.get_slots(get_entity(), get_type(1));
    const std::uint32_t index = to_slot_index(statement_[2].integer);
    if (index >= slots.size()) fail(expected, std::format("only slots 1 to {}", slots.size()));
    const Slot& found = slots[index];
    if (empty ? found.count == 0
              : found.count == statement_[4].integer && matches_expected_item(found))
      return;
    fail(expected, found.count == 0
                       ? "it empty"
                       : std::format("{} `{}`", found.count, world_.short_name(found.item)));
  }

  [[nodiscard]] bool matches_expected_item(const Slot& slot) const {
    if (statement_[3].entity) return slot.entity == *statement_[3].entity;
    return world_.graph().is_abstract(statement_[3].object) ? world_.is_a(slot.item, get_type(3))
                                                            : slot.item == get_type(3);
  }

  void check_ability(bool expected) const {
    if (world_.has_ability(get_entity(), get_type(1)) == expected) return;
    fail(std::format("`{}` to {} `{}`", get_word(0), expected ? "have" : "lack", get_word(1)),
         expected ? "that it does not" : "that it has it");
  }

  void check_value() const {
    const Graph& rules = world_.graph(get_player());
    const Value found = rules.value(statement_[1].object, statement_[2].member);
    if (matches_value(found, statement_[3])) return;
    fail(std::format("`{}` of `{}` to be {} for player {}", get_word(2), get_word(1), get_word(3),
                     get_word(0)),
         found.has_value() ? rules.to_text(found) : "no value");
  }

  void check_formula() const {
    const std::string expected = std::format("`{}` of `{}` to be {} for `{}`", get_word(2),
                                             get_word(1), get_word(3), get_word(0));
    if (!world_.exists(get_entity())) fail(expected, "that the entity no longer exists");
    const std::optional<Number> found =
        world_.evaluate(get_type(1), world_.field(get_type(1), get_word(2)), {get_entity()});
    if (!found) fail(expected, "that the member is neither a number nor a formula");
    if (!matches_value(Value::number(*found), statement_[3])) fail(expected, to_string(*found));
  }

  void check_effect() const {
    std::vector<std::string_view> found;
    for (const ObjectId each : session_.effects()) {
      if (world_.graph().is_a(each, statement_[0].object)) return;
      found.push_back(world_.graph().short_name(each));
    }
    fail(std::format("the last command to hand the game `{}`", get_word(0)),
         found.empty() ? "no effect" : std::format("`{}`", join_text(found, "`, `")));
  }

  const Statement& statement_;
  const Session& session_;
  const World& world_;
};

}  // namespace

void check_expectation(const Statement& statement, const Session& session) {
  ExpectationChecker{statement, session}.check();
}

}  // namespace reliquary::tools::scenario
