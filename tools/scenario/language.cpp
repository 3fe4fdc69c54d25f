#include "scenario/language.hpp"

#include <algorithm>
#include <array>
#include <reliquary/builtin.hpp>
#include <reliquary/result.hpp>
#include <tuple>
#include <type_traits>

namespace reliquary::tools::scenario {
namespace {

constexpr Parameter entity(std::string_view name) { return {name, ParameterKind::label}; }
constexpr Parameter integer(std::string_view name) { return {name, ParameterKind::integer}; }
constexpr Parameter number(std::string_view name) { return {name, ParameterKind::number}; }
constexpr Parameter object(std::string_view name, ObjectId type) {
  return {name, ParameterKind::object, type};
}
constexpr Parameter option(std::string_view key, Parameter value) {
  value.key = key;
  return value;
}

constexpr Parameter new_name{"NAME", ParameterKind::new_label};
constexpr Parameter name = entity("NAME");
constexpr Parameter holder = entity("HOLDER");
constexpr Parameter pile = entity("PILE");
constexpr Parameter item{"ITEM", ParameterKind::item, builtin::item};
constexpr Parameter item_or_slot{"ITEM", ParameterKind::item_or_slot, builtin::item};
constexpr Parameter player = integer("PLAYER");
constexpr Parameter slot{"SLOT", ParameterKind::slot};
constexpr Parameter n = integer("N");
constexpr Parameter value = number("VALUE");
constexpr Parameter type = object("TYPE", builtin::game_entity);
constexpr Parameter inventory = object("INVENTORY", builtin::inventory);
constexpr Parameter ability = object("ABILITY", builtin::ability);
constexpr Parameter bonus = object("BONUS", builtin::bonus);
constexpr Parameter pool = object("POOL", builtin::pool);
constexpr Parameter resource = object("RESOURCE", builtin::resource);

constexpr Parameter count_one = option("count", {"1", ParameterKind::count});
constexpr Parameter count_all = option("count", {"all", ParameterKind::count});
constexpr Parameter into = option("into", inventory);
constexpr Parameter from = option("from", inventory);
constexpr Parameter in = option("in", inventory);
constexpr Parameter as = option("as", new_name);
constexpr Parameter exact = option("exact", {"exact", ParameterKind::keyword});

constexpr Parameter exchange_items{"ITEM", ParameterKind::item_or_slot, builtin::item, "item",
                                   Exchange::max_items};
constexpr Parameter link_members{"MEMBER", ParameterKind::label, {}, {}, SIZE_MAX};
constexpr Parameter on_target = option("on", entity("TARGET"));

// A parameter that sets the command field `Member`.
template <auto Member>
struct FieldParameter : Parameter {};

template <class T, class Field>
T get_command_type(Field T::* member);

template <auto Member>
FieldParameter<Member> field(Parameter parameter) {
  parameter.get_field = [](Command& command) -> FieldPointer {
    return &(std::get<decltype(get_command_type(Member))>(command).*Member);
  };
  return {parameter};
}

template <class T>
consteval int count_bindings(const T&, const void*, std::type_identity<Parameter>) {
  return 0;
}
template <class T, auto Member>
consteval int count_bindings(const T& command, const void* address,
                             std::type_identity<FieldParameter<Member>>) {
  return &(command.*Member) == address ? 1 : 0;
}

template <class T, class... Parameters>
consteval bool binds_each_field_once() {
  static constexpr T command{};
  constexpr auto addresses = std::apply(
      [](const auto&... member) { return std::array{static_cast<const void*>(&member)...}; },
      T::tie_fields(command));
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    const auto count = [](const void* address) consteval {
      return (count_bindings(command, address, std::type_identity<Parameters>{}) + ...);
    };
    return ((count(addresses[Index]) == 1) && ...);
  }(std::make_index_sequence<addresses.size()>{});
}

template <class T>
struct CommandSyntax : Syntax {};

// An option that a statement omits leaves its field at the default.
template <class T, class... Parameters>
CommandSyntax<T> define(std::string_view keyword, std::string_view summary,
                        const Parameters&... parameters) {
  static_assert(binds_each_field_once<T, Parameters...>(), "each field needs one parameter");
  Syntax syntax{Verb::command, keyword, {}, {}, summary, T{}};
  for (const Parameter& parameter : {Parameter{parameters}...}) {
    if (parameter.key.empty() && parameter.max_occurrences > 1) {
      syntax.repeated_parameter = parameter;
    } else {
      (parameter.key.empty() ? syntax.parameters : syntax.options).push_back(parameter);
    }
  }
  return {syntax};
}

template <class... T>
std::vector<Syntax> list_commands(const CommandSyntax<T>&... syntaxes) {
  static_assert(sizeof...(T) == std::variant_size_v<Command> &&
                    (std::is_constructible_v<std::variant<T...>, std::in_place_type_t<T>> && ...),
                "each alternative of Command needs exactly one syntax");
  return {syntaxes...};
}

std::vector<Syntax> make_command_syntaxes() {
  // clang-format off
  return list_commands(
    define<Spawn>("spawn", "Creates an entity, or a pile of items on the ground",
      new_name, field<&Spawn::type>(type), field<&Spawn::player>(option("player", integer("0"))),
      field<&Spawn::count>(count_one)),
    define<Give>("give", "Creates items in a holder; `as` labels the first unique one",
      field<&Give::holder>(holder), field<&Give::item>(item), field<&Give::count>(count_one),
      field<&Give::into>(into), as, field<&Give::exact>(exact)),
    define<Take>("take", "Destroys items in a holder, or shrinks a pile",
      field<&Take::holder>(holder), field<&Take::item>(item_or_slot),
      field<&Take::count>(count_all), field<&Take::from>(from), field<&Take::exact>(exact)),
    define<Pickup>("pickup", "Orders a holder to pick up a pile",
      field<&Pickup::holder>(holder), field<&Pickup::pile>(pile), field<&Pickup::count>(count_all),
      field<&Pickup::into>(into), field<&Pickup::exact>(exact)),
    define<Drop>("drop", "Orders a holder to drop items; `as` labels the first pile",
      field<&Drop::holder>(holder), field<&Drop::item>(item_or_slot),
      field<&Drop::count>(count_all), field<&Drop::from>(from), as, field<&Drop::exact>(exact)),
    define<Transfer>("transfer",
      "Orders items moved between holders, or between one holder's inventories",
      field<&Transfer::giver>(entity("GIVER")), field<&Transfer::receiver>(entity("RECEIVER")),
      field<&Transfer::item>(item_or_slot), field<&Transfer::count>(count_all),
      field<&Transfer::by>(option("by", entity("GIVER"))), field<&Transfer::from>(from),
      field<&Transfer::into>(into), field<&Transfer::exact>(exact)),
    define<Swap>("swap", "Orders the first holder to trade one item for one of the second's",
      field<&Swap::first>(holder), field<&Swap::first_item>(item_or_slot),
      field<&Swap::second>(holder), field<&Swap::second_item>(item_or_slot)),
    define<Use>("use", "Orders a holder to use an item that it holds, or a pile",
      field<&Use::user>(holder), field<&Use::item>(item_or_slot),
      field<&Use::target>(option("on", holder)),
      field<&Use::with>(option("with", object("ABILITY", builtin::use_item)))),
    define<Exchange>("exchange",
      "Orders a purchase, a sale or a recipe; each `item` names an item to pay with",
      field<&Exchange::customer>(entity("CUSTOMER")), field<&Exchange::vendor>(entity("VENDOR")),
      field<&Exchange::exchange>(object("EXCHANGE", builtin::exchange)),
      field<&Exchange::items>(exchange_items)),
    define<Merge>("merge", "Moves items from one pile onto another",
      field<&Merge::from>(entity("FROM_PILE")), field<&Merge::onto>(entity("ONTO_PILE")),
      field<&Merge::count>(count_all), field<&Merge::exact>(exact)),
    define<SwapSlots>("reslot", "Swaps two slots of an inventory",
      field<&SwapSlots::holder>(holder), field<&SwapSlots::inventory>(inventory),
      field<&SwapSlots::first>(slot), field<&SwapSlots::second>(slot)),
    define<Grant>("grant", "Adds stacks of a bonus",
      field<&Grant::entity>(name), field<&Grant::bonus>(bonus), field<&Grant::count>(count_one)),
    define<Revoke>("revoke", "Removes granted stacks of a bonus",
      field<&Revoke::entity>(name), field<&Revoke::bonus>(bonus), field<&Revoke::count>(count_one),
      field<&Revoke::exact>(exact)),
    define<ChangeDurability>("wear", "Lowers durability; a negative amount repairs",
      field<&ChangeDurability::item>(name), field<&ChangeDurability::amount>(integer("AMOUNT"))),
    define<ChangePool>("change", "Adds to a pool, or subtracts from it",
      field<&ChangePool::entity>(name), field<&ChangePool::pool>(pool),
      field<&ChangePool::amount>(number("AMOUNT")), field<&ChangePool::exact>(exact)),
    define<ChangeResource>("credit", "Adds to a player's stockpile, or subtracts from it",
      field<&ChangeResource::player>(player), field<&ChangeResource::resource>(resource),
      field<&ChangeResource::amount>(number("AMOUNT")), field<&ChangeResource::exact>(exact)),
    define<Destroy>("destroy", "Destroys an entity; its items spill to the ground",
      field<&Destroy::entity>(name)),
    define<Convert>("convert", "Changes the owner of an entity",
      field<&Convert::entity>(name), field<&Convert::player>(player)),
    define<Transform>("transform", "Changes the type of an entity",
      field<&Transform::entity>(name), field<&Transform::type>(type)),
    define<Research>("research", "Applies a Tech's patches for one player",
      field<&Research::player>(player), field<&Research::tech>(object("TECH", builtin::tech))),
    define<Advance>("advance", "Advances the clock, by whole milliseconds",
      field<&Advance::milliseconds>({"SECONDS", ParameterKind::seconds})),
    define<SetTeam>("team", "Puts a player into a team, 0 to 255",
      field<&SetTeam::player>(player), field<&SetTeam::team>(integer("TEAM"))),
    define<SetLink>("link", "Replaces the members of an entity's link",
      field<&SetLink::entity>(name), field<&SetLink::link>(object("LINK", builtin::link)),
      field<&SetLink::members>(link_members)),
    define<SendSignal>("signal", "Sends a signal that a mod declares to an entity's triggers",
      field<&SendSignal::entity>(name),
      field<&SendSignal::signal>(object("SIGNAL", builtin::signal)),
      field<&SendSignal::target>(on_target)),
    define<ApplyEffect>("effect", "Runs an effect with the entity as `self`",
      field<&ApplyEffect::entity>(name),
      field<&ApplyEffect::effect>(object("EFFECT", builtin::effect)),
      field<&ApplyEffect::target>(on_target)),
    define<SetSeed>("seed", "Restarts the random generator",
      field<&SetSeed::seed>(integer("NUMBER"))));
  // clang-format on
}

std::vector<Syntax> make_syntaxes() {
  using enum Verb;
  std::vector<Syntax> syntaxes = make_command_syntaxes();
  // clang-format off
  syntaxes.insert(syntaxes.end(), {
    {label, "label", {new_name, item}, {},
     "Labels the pile of that type that reached the ground last"},
    {checkpoint, "checkpoint", {}, {}, "Saves, and continues in a world opened from that save"},
    {expect_holds, "expect holds", {holder, item, n}, {in},
     "The holder has N, including subtypes but not the contents of containers"},
    {expect_slots, "expect slots", {holder, n}, {in}, "N slots are in use"},
    {expect_slot, "expect slot", {holder, inventory, slot, item, n}, {},
     "The slot holds N of that item"},
    {expect_slot_empty, "expect slot", {holder, inventory, slot, {"empty", ParameterKind::keyword}}, {},
     "The slot is free"},
    {expect_has, "expect has", {name, ability}, {}, "An active ability is of that type"},
    {expect_lacks, "expect lacks", {name, ability}, {}, "No active ability is of that type"},
    {expect_bonus, "expect bonus", {name, bonus, n}, {},
     "N stacks of exactly that bonus are in effect"},
    {expect_stat, "expect stat", {name, object("STAT", builtin::stat), value}, {},
     "The stat has that value, with all boni"},
    {expect_pool, "expect pool", {name, pool, value}, {}, "The pool holds that amount now"},
    {expect_resource, "expect resource", {player, resource, value}, {},
     "The player's stockpile holds that amount"},
    {expect_income, "expect income", {player, resource, value}, {},
     "The player's net income per second is that amount"},
    {expect_charges, "expect charges", {name, object("COOLDOWN", builtin::cooldown), n}, {},
     "The entity has N charges of that cooldown"},
    {expect_formula, "expect formula",
     {name, object("OBJECT", {}), {"MEMBER", ParameterKind::member}, {"VALUE", ParameterKind::value}}, {},
     "The member's formula has that value with the entity as `self`"},
    {expect_value, "expect value",
     {player, object("OBJECT", {}), {"MEMBER", ParameterKind::member}, {"VALUE", ParameterKind::value}}, {},
     "The member has that value by the player's rules"},
    {expect_ground, "expect ground", {item, n}, {},
     "All piles together hold N, including subtypes"},
    {expect_count, "expect count", {pile, n}, {}, "The pile holds N items"},
    {expect_durability, "expect durability", {name, n}, {}, "The remaining durability is N"},
    {expect_owner, "expect owner", {name, player}, {}, "The entity belongs to that player"},
    {expect_gone, "expect gone", {name}, {}, "The entity no longer exists"},
    {expect_effect, "expect effect", {object("EFFECT", builtin::effect)}, {},
     "The last command emitted a game-defined effect of that type"},
  });
  // clang-format on
  return syntaxes;
}

}  // namespace

std::span<const Syntax> get_syntaxes() {
  static const std::vector<Syntax> table = make_syntaxes();
  return table;
}

std::string format_usage(const Syntax& syntax) {
  std::string text{syntax.keywords};
  for (const Parameter& each : syntax.parameters) text.append(" ").append(each.name);
  if (syntax.repeated_parameter) {
    text.append(" [").append(syntax.repeated_parameter->name).append("]...");
  }
  for (const Parameter& each : syntax.options) {
    text.append(" [").append(each.key);
    if (each.kind != ParameterKind::keyword) text.append("=").append(each.name);
    text += each.max_occurrences > 1 ? "]..." : "]";
  }
  return text;
}

bool can_be_refused(const Syntax& syntax) {
  return syntax.verb == Verb::command || syntax.verb == Verb::label;
}

bool can_be_partial(const Syntax& syntax) {
  return moves_items(syntax) || std::holds_alternative<Advance>(syntax.default_command);
}

bool moves_items(const Syntax& syntax) {
  return std::ranges::contains(syntax.options, exact.key, &Parameter::key) &&
         std::ranges::contains(syntax.options, count_one.key, &Parameter::key);
}

std::vector<Reason> get_reasons() {
  std::vector<Reason> reasons;
  for (std::uint8_t i = 1; !to_string(Reason{i}).empty(); ++i) {
    if (Reason{i} != Reason::forbidden) reasons.push_back(Reason{i});
  }
  return reasons;
}

std::vector<std::string_view> get_reason_names() {
  std::vector<std::string_view> names;
  for (const Reason reason : get_reasons()) names.push_back(to_string(reason));
  return names;
}

}  // namespace reliquary::tools::scenario
