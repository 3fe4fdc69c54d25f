#include "scenario/command_builder.hpp"

#include <algorithm>
#include <format>
#include <reliquary/assert.hpp>
#include <variant>

namespace reliquary::tools::scenario {
namespace {

// Writes one argument to a command's field, with an overload for each alternative of FieldPointer.
struct FieldWriter {
  void operator()(Entity* field) const { *field = *argument.entity; }
  void operator()(TypeId* field) const { *field = world.type(argument.object); }
  void operator()(PlayerId* field) const { *field = to_player_id(argument); }
  void operator()(Number* field) const { *field = argument.number; }
  void operator()(bool* field) const { *field = true; }
  void operator()(std::uint32_t* field) const {
    const bool is_slot = argument.parameter->kind == ParameterKind::slot;
    *field = is_slot ? to_slot_index(argument.integer) : to_player_id(argument).index;
  }
  void operator()(std::vector<Entity>* field) const { field->push_back(*argument.entity); }
  void operator()(std::int64_t* field) const {
    const bool is_duration = argument.parameter->kind == ParameterKind::seconds;
    *field = is_duration ? argument.number.millionths / millionths_per_ms : argument.integer;
  }
  void operator()(ItemRef* field) const {
    const TypeId type = world.type(argument.object);
    if (argument.entity) {
      *field = *argument.entity;
    } else {
      *field = argument.slot ? ItemRef{type, to_slot_index(*argument.slot)} : ItemRef{type};
    }
  }
  void operator()(decltype(Exchange::items)* field) const {
    const auto unused = std::ranges::find(*field, ItemRef{});
    RELIQUARY_ASSERT(unused != field->end());  // the parser enforces `max_occurrences`
    (*this)(&*unused);
  }

  static constexpr std::int64_t millionths_per_ms = Number::scale / 1000;
  const Argument& argument;
  const World& world;
};

}  // namespace

Expected<Command> build_command(const Statement& statement, const World& world) {
  RELIQUARY_ASSERT(statement.syntax->verb == Verb::command);
  Command command = statement.syntax->default_command;
  for (const Argument& argument : statement.arguments) {
    const Parameter& parameter = *argument.parameter;
    if (std::string error = check_argument_kind(argument); !error.empty()) {
      return Error{std::move(error)};
    }
    if (!parameter.get_field) continue;
    const FieldPointer field = parameter.get_field(command);
    if (argument.entity && std::holds_alternative<TypeId*>(field)) {
      return Error{std::format("`{}` needs a type, and `{}` is a label", statement.syntax->keywords,
                               argument.word)};
    }
    if (parameter.kind == ParameterKind::seconds &&
        argument.number.millionths % FieldWriter::millionths_per_ms != 0) {
      return Error{"the clock moves in whole milliseconds"};
    }
    if (std::holds_alternative<SetSeed>(command) && parse_int(argument.word) != argument.integer) {
      return Error{std::format("the seed must be between -{0} and {0}", INT64_MAX)};
    }
    std::visit(FieldWriter{argument, world}, field);
  }
  return command;
}

std::string check_argument_kind(const Argument& argument) {
  const ParameterKind kind = argument.parameter->kind;
  if (kind == ParameterKind::label && !argument.entity) {
    return std::format("`{}` is an object of the mod, and {} is a label that `spawn` made",
                       argument.name, argument.parameter->name);
  }
  if (argument.entity &&
      (kind == ParameterKind::object || kind == ParameterKind::value || argument.slot)) {
    return std::format("`{}` is a label here, which hides any object of that name", argument.name);
  }
  return {};
}

PlayerId to_player_id(const Argument& argument) {
  const bool in_range = argument.integer >= 0 && argument.integer < PlayerId::count;
  return PlayerId{in_range ? static_cast<std::uint32_t>(argument.integer) : PlayerId::count};
}

std::uint32_t to_slot_index(std::int64_t slot) {
  constexpr std::uint32_t out_of_range = ItemRef::no_slot - 1;
  return slot >= 1 && slot <= out_of_range ? static_cast<std::uint32_t>(slot - 1) : out_of_range;
}

}  // namespace reliquary::tools::scenario
