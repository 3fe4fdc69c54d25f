#pragma once

#include <reliquary/export.h>

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <reliquary/graph.hpp>
#include <reliquary/ids.hpp>
#include <reliquary/number.hpp>
#include <reliquary/value.hpp>
#include <span>
#include <string>
#include <string_view>

namespace reliquary {

/// A value that a formula reads from the world, such as `carrier.base(Attack)`.
struct FormulaTerm {
  enum class Kind : std::uint8_t {
    stat,            ///< `Strength`; `object` is a Stat
    base,            ///< `base(Strength)`; `object` is a Stat
    amount,          ///< `amount(Health)`; `object` is a Pool
    count,           ///< `count(Relic)`; `object` is an Item, which may be abstract
    total,           ///< `total(Weight)` or `total(Weight, Pack)`; `object` is a Stat
    stacks,          ///< `stacks(Haste)`; `object` is a Bonus, which may be abstract
    has,             ///< `has(Heal)`; `object` is an Ability, which may be abstract
    is,              ///< `is(Dragon)`; `object` is any object
    value,           ///< this and the next three have no `object`
    unique,          ///< 1 or 0
    durability,      ///< the remaining durability
    max_durability,  ///< the item type's `durability`
    resource         ///< `resource(Gold)`; `object` is a Resource
  };
  enum class Subject : std::uint8_t { self, carrier, target, item };

  Kind kind = Kind::stat;
  Subject subject = Subject::self;
  ObjectId object{};
  ObjectId inventory{};  ///< the second argument of `total`; invalid if there is none

  auto operator<=>(const FormulaTerm&) const = default;
};

namespace detail {

enum class Opcode : std::uint8_t {
  constant,
  term,
  jump,
  jump_if_zero,
  jump_if_nonzero,
  add,
  subtract,
  multiply,
  divide,
  less,
  less_equal,
  equal,
  not_equal,
  greater_equal,
  greater,
  minimum,
  maximum,
  negate,
  logical_not,
  to_boolean,
  absolute,
  floor,
  ceil,
  round
};

// `result`, `left` and `right` are register indices. `argument` is the index of a constant or of a
// term, or the number of instructions that a jump skips.
struct Instruction {
  Opcode opcode = Opcode::constant;
  std::uint8_t result = 0;
  std::uint8_t left = 0;
  std::uint8_t right = 0;
  std::uint32_t argument = 0;

  bool operator==(const Instruction&) const = default;
};

// The compiler evaluates first the operand that needs more registers, so only 2^n operands can need
// n + 1 registers. 4,096 characters contain at most 2^11 operands.
inline constexpr std::size_t register_count = 12;

// Returns the result of an opcode from `add` on. A unary one ignores `right`.
[[nodiscard]] RELIQUARY_API Number compute_operation(Opcode opcode, Number left, Number right);

struct FormulaData {
  std::span<const Instruction> code;
  std::span<const Number> constants;
  std::span<const FormulaTerm> terms;
  std::span<const FormulaTerm> written_terms;  // one for each term in `text`, with repeats
  std::string_view text;
};

}  // namespace detail

/// A compiled formula that reads at least one term. It is immutable and owned by its graph.
class Formula {
 public:
  /// For the loader.
  explicit Formula(const detail::FormulaData& data = {}) : data_{data} {}

  /// Returns each distinct term that `evaluate` can read, in written order.
  [[nodiscard]] std::span<const FormulaTerm> terms() const { return data_.terms; }
  /// Returns the text as written, on one line. `format_formula` gives it with full names.
  [[nodiscard]] std::string_view text() const { return data_.text; }

  /// Returns the value. `read_term(const FormulaTerm&)` returns the Number of an element of
  /// `terms()`, and may evaluate other formulas. It is called in an unspecified order, and not for
  /// the operands that `if`, `and` and `or` skip. Allocates nothing.
  template <class ReadTerm>
  [[nodiscard]] Number evaluate(ReadTerm&& read_term) const {
    using detail::Opcode;
    std::array<Number, detail::register_count> registers;
    for (std::size_t index = 0; index < data_.code.size();) {
      const detail::Instruction& instruction = data_.code[index++];
      switch (instruction.opcode) {
        case Opcode::constant:
          registers[instruction.result] = data_.constants[instruction.argument];
          break;
        case Opcode::term:
          registers[instruction.result] = read_term(data_.terms[instruction.argument]);
          break;
        case Opcode::jump:
          index += instruction.argument;
          break;
        case Opcode::jump_if_zero:
          if (registers[instruction.left] == Number{}) index += instruction.argument;
          break;
        case Opcode::jump_if_nonzero:
          if (registers[instruction.left] != Number{}) index += instruction.argument;
          break;
        default:
          registers[instruction.result] = detail::compute_operation(
              instruction.opcode, registers[instruction.left], registers[instruction.right]);
      }
    }
    return registers[0];
  }

  /// Returns whether `other` has the same resolved meaning, whatever its spelling. It may come
  /// from another load: `map_id(ObjectId)` converts each valid id of this formula to one of that
  /// load.
  template <class MapId>
  [[nodiscard]] bool is_equivalent(const Formula& other, MapId&& map_id) const {
    const auto map_term = [&](FormulaTerm term) {
      if (term.object) term.object = map_id(term.object);
      if (term.inventory) term.inventory = map_id(term.inventory);
      return term;
    };
    return std::ranges::equal(data_.code, other.data_.code) &&
           std::ranges::equal(data_.constants, other.data_.constants) &&
           std::ranges::equal(data_.terms, other.data_.terms, {}, map_term);
  }

  /// Compares the resolved meaning of two formulas of one load.
  friend bool operator==(const Formula& left, const Formula& right) {
    return &left == &right || left.is_equivalent(right, [](ObjectId id) { return id; });
  }

  /// For the library's own use.
  [[nodiscard]] const detail::FormulaData& data() const { return data_; }

 private:
  detail::FormulaData data_;
};

/// Returns the value of a `formula` member, whether it is a constant or a Formula. Returns 0 for
/// `null` and an unset value. `read_term` is as for `Formula::evaluate`.
template <class ReadTerm>
[[nodiscard]] Number evaluate_formula(Value value, ReadTerm&& read_term) {
  const Formula* formula = value.as_formula();
  return formula != nullptr ? formula->evaluate(read_term) : value.as_number();
}

/// Returns `number` clamped to the `min` and `max` of `field`.
[[nodiscard]] RELIQUARY_API Number clamp_to_range(Number number, const Field& field);

/// Formats `term` in the notation of formulas, with full names: "carrier.base(abbey.Attack)".
[[nodiscard]] RELIQUARY_API std::string format_term(const Graph& graph, const FormulaTerm& term);

/// Formats `formula` with full names and normalized spacing.
[[nodiscard]] RELIQUARY_API std::string format_formula(const Graph& graph, const Formula& formula);

/// Returns the Scope of `bonus`: its `scope`, or `Owned` if nothing sets that member and
/// `player_wide` is not empty. Returns `Self` for a ResourceBonus.
[[nodiscard]] RELIQUARY_API ObjectId get_bonus_scope(const Graph& graph, ObjectId bonus);

}  // namespace reliquary
