#pragma once

#include <cstdint>
#include <optional>
#include <reliquary/formula_syntax.hpp>
#include <string_view>

#include "support/source.hpp"

namespace reliquary::formula {

struct Token {
  enum class Kind : std::uint8_t {
    end,
    number,  // starts like one; may be invalid
    name,    // name characters and dots; may be invalid
    sign     // an operator, a punctuation mark or any other character
  };

  Kind kind = Kind::end;
  std::string_view text;
  SourceRange range;  // in the formula's text
};

// Returns the first token of `text` that starts at or after `offset`.
[[nodiscard]] Token read_token(std::string_view text, std::size_t offset);

// If the name `token` starts with a subject and a dot, removes both and returns the subject.
std::optional<FormulaTerm::Subject> remove_subject(Token& token);

// Returns the keyword of a term, or null.
[[nodiscard]] const keywords::TermKeyword* find_term_keyword(std::string_view word);
[[nodiscard]] const keywords::TermKeyword* find_term_keyword(FormulaTerm::Kind kind);

}  // namespace reliquary::formula
