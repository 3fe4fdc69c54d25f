#pragma once

// The rules of a world. Look types and fields up once. The texts and collections of an rq_value
// are views that are valid until the world's next research or reload; a rollback keeps them.

#include <reliquary/c/base.h>
#include <reliquary/c/queries.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Finds an object by qualified name or alias. Returns a zero id if there is none.
RELIQUARY_API rq_type rq_find_type(const rq_world* world, const char* full_name);
/// Lists every object of the rules, the built-in ones first.
RELIQUARY_API size_t rq_get_types(const rq_world* world, rq_type* out, size_t capacity);
/// Returns the qualified name: "relics.Monk.Hands". The view never expires.
RELIQUARY_API rq_text rq_name(const rq_world* world, rq_type type);
/// Returns the name without its mod: "Monk.Hands". The view never expires.
RELIQUARY_API rq_text rq_short_name(const rq_world* world, rq_type type);
/// Returns whether `type` is or descends from `ancestor` under the rules of `player`.
RELIQUARY_API bool rq_is_a(const rq_world* world, rq_type type, rq_type ancestor, rq_player player);
/// Returns whether `type` is declared abstract or lacks a value for a member.
RELIQUARY_API bool rq_is_abstract(const rq_world* world, rq_type type);
/// Returns whether `item` is a concrete item type whose items are entities.
RELIQUARY_API bool rq_is_unique(const rq_world* world, rq_type item);

typedef uint8_t rq_value_kind;
enum {
  RQ_VALUE_UNSET = 0,
  RQ_VALUE_NULL = 1,
  RQ_VALUE_BOOLEAN = 2,
  RQ_VALUE_INTEGER = 3,
  RQ_VALUE_NUMBER = 4,
  RQ_VALUE_INFINITY = 5,
  RQ_VALUE_TEXT = 6,
  RQ_VALUE_FILE = 7,
  RQ_VALUE_OBJECT = 8,
  RQ_VALUE_SET = 9,
  RQ_VALUE_MAP = 10,
  RQ_VALUE_FORMULA = 11  ///< reads at least one term; a constant formula is a number
};

/// A member's value. The members that its kind does not use are zero.
typedef struct rq_value {
  rq_value_kind kind;
  rq_type object;
  int64_t scalar;  ///< a boolean, an integer, a number's millionths or the sign of an infinity
  rq_text text;    ///< a text, a formula as written, or a file's path from `mod_directory`
  rq_text mod_directory;  ///< of the mod that holds a file
  size_t size;            ///< of a set or a map
  const void* contents;   ///< for rq_get_element, rq_get_key and rq_evaluate_value
} rq_value;

/// Finds a member of `type`, or returns a zero id. The id is valid for every type with that member.
RELIQUARY_API rq_field rq_find_field(const rq_world* world, rq_type type, const char* name);
/// Returns the member's value under the rules of `player`; it is unset if `type` lacks `field`.
RELIQUARY_API rq_value rq_read(const rq_world* world, rq_player player, rq_type type,
                               rq_field field);
/// Returns an element of a set or a value of a map, in written order; unset if `index` is too
/// large. `collection` must come from `world`.
RELIQUARY_API rq_value rq_get_element(const rq_world* world, const rq_value* collection,
                                      size_t index);
/// Returns a key of `map` likewise.
RELIQUARY_API rq_value rq_get_key(const rq_world* world, const rq_value* map, size_t index);

/// Evaluates a number or a formula of the current rules of `world`, such as a value of a map.
/// Returns false for any other kind.
RELIQUARY_API bool rq_evaluate_value(const rq_world* world, const rq_value* formula,
                                     rq_formula_subjects subjects, rq_number* out);

/// Converts a number, an integer or an infinity, saturated to the range of rq_number. Returns false
/// for any other kind.
RELIQUARY_API bool rq_value_to_number(const rq_value* value, rq_number* out);
/// Converts an integer, a number without a fraction, or an infinity to INT64_MAX or INT64_MIN.
/// Returns false for anything else.
RELIQUARY_API bool rq_value_to_int(const rq_value* value, int64_t* out);

/// Each rounds half away from zero and saturates, as the runtime does. Division by 0 returns 0.
RELIQUARY_API rq_number rq_multiply_numbers(rq_number left, rq_number right);
RELIQUARY_API rq_number rq_divide_numbers(rq_number left, rq_number right);

/// Formats the shortest exact decimal: "30", "0.5".
RELIQUARY_API size_t rq_format_number(rq_number number, char* out, size_t capacity);

#ifdef __cplusplus
}
#endif
