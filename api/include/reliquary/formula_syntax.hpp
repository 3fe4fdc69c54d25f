#pragma once

#include <reliquary/export.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <reliquary/builtin.hpp>
#include <reliquary/formula.hpp>
#include <reliquary/keywords.hpp>
#include <string_view>

// The vocabulary of formulas and the queries that an editor needs to complete them.
namespace reliquary {
namespace keywords {

/// A word that starts a term. With a `parameter_type`, it takes the name of such an object in
/// parentheses.
struct TermKeyword {
  std::string_view text;
  FormulaTerm::Kind kind;
  ObjectId parameter_type;
  std::string_view doc;
};

inline constexpr auto formula_terms = std::to_array<TermKeyword>({
    {"base", FormulaTerm::Kind::base, builtin::stat,
     "base(Stat): the value in `stats`, without boni."},
    {"amount", FormulaTerm::Kind::amount, builtin::pool, "amount(Pool): the current amount."},
    {"count", FormulaTerm::Kind::count, builtin::item, "count(Item): the held items of that kind."},
    {"total", FormulaTerm::Kind::total, builtin::stat,
     "total(Stat), total(Stat, Inventory): the sum of the stat over the held items."},
    {"stacks", FormulaTerm::Kind::stacks, builtin::bonus, "stacks(Bonus): the stacks that count."},
    {"has", FormulaTerm::Kind::has, builtin::ability,
     "has(Ability): whether an ability of that kind is active."},
    {"is", FormulaTerm::Kind::is, builtin::game_entity,
     "is(GameEntity): whether the subject is of that kind."},
    {"value", FormulaTerm::Kind::value, {}, "The `value` of an item."},
    {"unique", FormulaTerm::Kind::unique, {}, "Whether an item is unique."},
    {"durability", FormulaTerm::Kind::durability, {}, "The remaining durability of an item."},
    {"max_durability", FormulaTerm::Kind::max_durability, {}, "The durability of a new item."},
    {"resource", FormulaTerm::Kind::resource, builtin::resource,
     "resource(Resource): the owner's stockpile."},
});

/// The prefixes of terms, indexed by `FormulaTerm::Subject`.
inline constexpr auto formula_subjects = std::to_array<Keyword>({
    {"self", "The entity that the formula is evaluated for. It is the default subject."},
    {"carrier", "The entity that holds `self`."},
    {"target", "The target of the order or signal, the recipient of an effect, or the vendor."},
    {"item", "The item that is admitted, used, traded or named by the signal."},
});

inline constexpr auto formula_functions = std::to_array<Keyword>({
    {"min", "min(a, b, ...): the lowest argument."},
    {"max", "max(a, b, ...): the highest argument."},
    {"abs", "abs(x): x without its sign."},
    {"floor", "floor(x): the highest whole number that is at most x."},
    {"ceil", "ceil(x): the lowest whole number that is at least x."},
    {"round", "round(x): the nearest whole number, half away from zero."},
    {"if", "if(condition, a, b): a if the condition is not 0, else b."},
});

/// The other words that can start an operand.
inline constexpr auto formula_operand_words = std::to_array<Keyword>({
    {"true", "The number 1."},
    {"false", "The number 0."},
    {"not", "not x: 1 if x is 0, else 0."},
});

/// The words that can follow an operand.
inline constexpr auto formula_operator_words = std::to_array<Keyword>({
    {"and", "a and b: 1 if neither is 0, else 0."},
    {"or", "a or b: 0 if both are 0, else 1."},
});

}  // namespace keywords

/// What a formula can contain at some offset.
struct FormulaExpectation {
  enum class Kind : std::uint8_t {
    nothing,         ///< the offset is in a number, or after the last argument of a term
    operand,         ///< a Stat, a term, a subject, a function or an operand word
    term,            ///< after a subject: a Stat or a term
    argument,        ///< the name of an object
    binary_operator  ///< an operator word or sign
  };

  Kind kind = Kind::nothing;
  ObjectId object_type{};  ///< the base type of the objects that fit, if any do
  /// The range of the dotted name that contains or touches the offset, without its subject. It is
  /// empty if there is none.
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Returns what can be written at byte `offset` of `text`, which may be incomplete or invalid.
[[nodiscard]] RELIQUARY_API FormulaExpectation get_formula_expectation(std::string_view text,
                                                                       std::size_t offset);

/// Returns whether a formula of `member` may use `subject`.
[[nodiscard]] RELIQUARY_API bool is_subject_allowed(const Graph& graph, MemberId member,
                                                    FormulaTerm::Subject subject);

/// Returns whether a formula of `member` may contain a term of `kind`.
[[nodiscard]] RELIQUARY_API bool is_term_allowed(const Graph& graph, MemberId member,
                                                 FormulaTerm::Kind kind);

}  // namespace reliquary
