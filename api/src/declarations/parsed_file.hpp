#pragma once

#include <cstdint>
#include <memory>
#include <reliquary/graph.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "declarations/language_options.hpp"
#include "support/reporter.hpp"

/// The declarations of one file, lowered from its syntax tree without knowledge of any other file.
namespace reliquary::declarations {

inline constexpr std::uint32_t none = 0xffff'ffff;

/// Consecutive elements of one of the file's arrays.
struct IndexRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// Text and its range. `text` is a substring of the source or, past its end, of
/// `ParsedFile::strings`.
struct Token {
  SourceRange range;
  IndexRange text;
};

/// A value before any type is known.
struct Node {
  enum class Kind : std::uint8_t {
    scalar,   ///< reads as any scalar type
    text,     ///< only as text or a file
    number,   ///< only as a number: a decimal of at most six places, `inf` or `-inf`
    boolean,  ///< only as a bool: `true` or `false` in any letter case
    name,     ///< only as an object
    null,
    blank,   ///< nothing was written; `range` is the key
    list,    ///< `content` is the elements in `nodes`
    map,     ///< `content` is keys and values in turn in `nodes`, so its count is even
    empty,   ///< an empty list or an empty map, depending on the type
    object,  ///< declared inline; `content.first` is its index in `objects`
    invalid  ///< the reader has reported it
  };

  SourceRange range;
  IndexRange content;  ///< of the first five kinds, the text, as in a Token
  Kind kind = Kind::invalid;
};

/// Sets or changes one member. No two of an object have the same name.
struct Statement {
  Token member;             ///< `name` or `Parent.name`
  std::uint32_t value = 0;  ///< in `nodes`
  Operator op = Operator::assign;
  std::uint8_t overrides =
      0;  ///< above 0 it replaces the target's operation, with one override less
};

struct ScalarType {
  reliquary::ScalarType::Kind kind{};
  Token object{};  ///< the name, if `kind` is `object`
  bool abstract = false;
  bool children = false;
  bool optional = false;  ///< of a map's values only
};

/// No two of an object have the same name.
struct Field {
  Token name;
  MemberType::Shape shape = MemberType::Shape::scalar;
  bool optional = false;
  bool has_invalid_type = false;  ///< the reader has reported its type
  ScalarType element{};
  ScalarType key{};
  std::uint32_t default_value = none;  ///< the default; this and the next two are in `nodes`
  std::uint32_t min = none;
  std::uint32_t max = none;
  IndexRange doc{};                ///< text, as in a Token
  IndexRange aliases{};            ///< in `tokens`
  bool repeats_move_back = false;  ///< an element that is added again goes to the end of the set
};

/// A parent that a patch adds to its target.
struct AddedParent {
  Token name;
  bool in_front = false;
};

/// Rarely used parts of an object, stored separately.
struct Details {
  Token target{};              ///< of a patch; its text is empty for any other object
  IndexRange added_parents{};  ///< in `added_parents`
  IndexRange fields{};         ///< in `fields`
  IndexRange aliases{};        ///< in `tokens`
  IndexRange doc{};            ///< text, as in a Token
};

struct Object {
  Token name;                      ///< an identifier; the resolver reports two of one name
  std::uint32_t enclosing = none;  ///< in `objects`, and before this one
  std::uint32_t details = none;    ///< in `details`
  IndexRange parents{};            ///< in `tokens`: what it inherits from, never what a patch adds
  IndexRange statements{};         ///< in `statements`
  bool abstract = false;
  bool has_skipped_members = false;  ///< after an error, so a missing member is not reported
};

struct Import {
  Token path;
  Token alias{};  ///< its text is empty if there is none
};

/// Explains a plain scalar that is valid as text, but has probably absorbed other entries.
struct DeferredError {
  SourceRange scalar;
  SourceRange range;  ///< to mark
  support::DiagnosticMessage message;
};

struct ParsedFile {
  std::shared_ptr<const support::Source> source;
  std::string_view source_text;  ///< the text of `source`
  const LanguageOptions* language = nullptr;
  std::vector<Diagnostic> diagnostics;  ///< the reader's; the resolver does not repeat them
  /// Text that error recovery skipped. A name that occurs there is never reported as unknown.
  std::vector<SourceRange> skipped_ranges;
  std::vector<DeferredError> deferred_errors;  ///< in source order

  std::vector<Object> objects;
  std::vector<Details> details;
  std::vector<Statement> statements;
  std::vector<Node> nodes;
  std::vector<Token> tokens;
  std::vector<Field> fields;
  std::vector<AddedParent> added_parents;
  std::vector<Import> imports;
  std::string strings;  ///< text that is no substring of the source, as after an escape

  [[nodiscard]] std::string_view text(IndexRange text) const {
    if (text.first < source_text.size()) return {source_text.data() + text.first, text.count};
    return {strings.data() + (text.first - source_text.size()), text.count};
  }
  [[nodiscard]] std::string_view text(const Token& token) const { return text(token.text); }
  /// Returns the offset in `source_text` of byte `value_offset` of the text of `scalar`.
  [[nodiscard]] std::uint32_t get_source_offset(const Node& scalar, std::size_t value_offset) const;
};

/// Replaces the diagnostics inside a scalar with its deferred error, if one of them is an error.
void apply_deferred_errors(std::span<const std::shared_ptr<const ParsedFile>> files,
                           std::vector<Diagnostic>& diagnostics);

template <class T>
[[nodiscard]] std::span<const T> get_slice(const std::vector<T>& array, IndexRange range) {
  return {array.data() + range.first, range.count};
}

}  // namespace reliquary::declarations
