#pragma once

#include <cstdint>
#include <optional>
#include <reliquary/number.hpp>
#include <reliquary/result.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "scenario/language.hpp"

namespace reliquary::tools::scenario {

// One word of a line. Parsing sets the numeric fields, and NameResolver the rest.
struct Argument {
  const Parameter* parameter = nullptr;
  std::string_view word;  // for an option, the text after `=`
  std::string_view name;  // `word` without any `:SLOT`
  std::int64_t integer = 0;
  Number number{};
  std::optional<std::int64_t> slot{};

  std::optional<Entity> entity{};
  ObjectId object{};
  MemberId member{};
};

// The text after `->`.
struct ExpectedResult {
  std::string_view text;  // empty without an arrow
  std::optional<std::int64_t> moved{};
  Reason reason = Reason::none;
};

// Its views point into the line.
struct Statement {
  const Syntax* syntax = nullptr;
  std::string_view text;            // up to the arrow
  std::vector<Argument> arguments;  // the positional ones, then the options that are present
  ExpectedResult expected_result{};

  const Argument& operator[](std::size_t index) const { return arguments[index]; }
  [[nodiscard]] const Argument* find_option(std::string_view key) const;
};

// Requires that `words` is not empty. Throws ScenarioError.
Statement parse_statement(std::span<const std::string_view> words);

// Returns the labels that a line binds, even if it has errors, to avoid follow-on errors.
std::vector<std::string_view> find_new_labels(std::span<const std::string_view> words);

// Return the words that can start a line, and those that can follow `expect`.
std::vector<std::string_view> get_command_keywords();
std::vector<std::string_view> get_expectation_keywords();

// Returns the syntaxes whose keywords are the first one or two of `words`.
std::vector<const Syntax*> find_syntaxes(std::span<const std::string_view> words);

}  // namespace reliquary::tools::scenario
