#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <reliquary/formula.hpp>
#include <string_view>
#include <vector>

#include "support/reporter.hpp"

// The syntax of formulas. All ranges are byte ranges in the formula's text.
namespace reliquary::formula {

inline constexpr std::size_t max_length = 4096;
inline constexpr std::size_t max_depth = 64;  // nested parentheses, calls and prefix operators

// `and`, `or` and `if` have the opcode of the jump that makes them lazy: `jump_if_zero`,
// `jump_if_nonzero` and `jump`.
struct Node {
  enum class Kind : std::uint8_t { constant, term, parentheses, prefix, infix, call };

  Kind kind = Kind::constant;
  detail::Opcode opcode = detail::Opcode::constant;
  std::uint32_t operand_count = 0;
  std::string_view spelling{};  // of an operator, a function, `true` or `false`
  Number constant{};
};

// A term with unresolved names.
struct Term {
  FormulaTerm::Kind kind = FormulaTerm::Kind::stat;
  FormulaTerm::Subject subject = FormulaTerm::Subject::self;
  SourceRange subject_range{};  // this range and the next three are empty if the part is absent
  SourceRange keyword{};
  SourceRange object{};
  SourceRange inventory{};
};

struct SyntaxError {
  SourceRange range;
  support::DiagnosticMessage message;
};

struct Expression {
  std::vector<Node> nodes;           // in postfix order
  std::vector<Term> terms;           // one for each node of the kind `term`, in the same order
  std::optional<SyntaxError> error;  // the first one, at which parsing stopped
};

// The result refers to `text`.
[[nodiscard]] Expression parse(std::string_view text);

}  // namespace reliquary::formula
