#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <reliquary/commands.hpp>
#include <reliquary/ids.hpp>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// The definition of the scenario language, which the parser, help and completion all read.
namespace reliquary::tools::scenario {

enum class Verb : std::uint8_t {
  command,  // any alternative of Command
  label,
  checkpoint,
  expect_holds,
  expect_slots,
  expect_slot,
  expect_slot_empty,
  expect_has,
  expect_lacks,
  expect_bonus,
  expect_stat,
  expect_pool,
  expect_resource,
  expect_income,
  expect_charges,
  expect_formula,
  expect_value,
  expect_ground,
  expect_count,
  expect_durability,
  expect_owner,
  expect_gone,
  expect_effect
};

enum class ParameterKind : std::uint8_t {
  new_label,
  label,
  object,
  item,          // an item type or a label
  item_or_slot,  // the same, or `INVENTORY:SLOT`
  member,        // of the preceding object
  value,         // of the preceding member
  integer,
  slot,   // an integer that starts at 1, and at 0 in its field
  count,  // an integer or `all`
  number,
  seconds,  // a number that its field holds in milliseconds
  keyword   // the parameter's own name
};

// A field of a command.
using FieldPointer =
    std::variant<Entity*, TypeId*, PlayerId*, Number*, bool*, std::uint32_t*, std::int64_t*,
                 ItemRef*, decltype(Exchange::items)*, std::vector<Entity>*>;

struct Parameter {
  std::string_view name;  // as shown in help: "HOLDER"
  ParameterKind kind;
  ObjectId expected_type{};  // the base type of an object argument
  std::string_view key{};    // of an option, such as "count"; empty for a positional parameter
  std::size_t max_occurrences = 1;
  FieldPointer (*get_field)(Command&) = nullptr;  // null unless it sets a command's field
};

struct Syntax {
  Verb verb;
  std::string_view keywords;  // "give", "expect holds"
  std::vector<Parameter> parameters;
  std::vector<Parameter> options;
  std::string_view summary;
  Command default_command{};                      // for Verb::command
  std::optional<Parameter> repeated_parameter{};  // follows `parameters` any number of times
};

std::span<const Syntax> get_syntaxes();

// Returns, for example, "give HOLDER ITEM [count=1] [into=INVENTORY] [as=NAME] [exact]".
std::string format_usage(const Syntax& syntax);

// Returns whether the statement may end in `-> refused REASON`.
bool can_be_refused(const Syntax& syntax);
// Returns whether the statement may end in `-> moved N`.
bool can_be_partial(const Syntax& syntax);
bool moves_items(const Syntax& syntax);

// Returns the reasons that a statement can result in.
std::vector<Reason> get_reasons();
std::vector<std::string_view> get_reason_names();

}  // namespace reliquary::tools::scenario
