#pragma once

// What an item does for a holder, in English, derived from the rules alone.
// <reliquary/tooltip.hpp> documents the kinds and the members of the structs.

#include <reliquary/c/base.h>
#include <reliquary/c/commands.h>

#ifdef __cplusplus
extern "C" {
#endif

/// It is immutable, and stays valid when the world changes or is freed. The texts that it returns
/// are valid until it is freed.
typedef struct rq_tooltip rq_tooltip;

/// Describes `item` for `holder`, and evaluates the formulas that read `target` unless that is
/// zero. The caller frees the result. It has no lines for a stale handle or a free slot, and is
/// null if `world` is null or the allocation failed.
RELIQUARY_API rq_tooltip* rq_tooltip_new(const rq_world* world, rq_entity holder, rq_item item,
                                         rq_entity target);
RELIQUARY_API void rq_tooltip_free(rq_tooltip* tooltip);

/// Returns all lines as one paragraph: "+6 Attack. Use: 100 damage to the target."
RELIQUARY_API rq_text rq_tooltip_get_text(const rq_tooltip* tooltip);

/// The values are stable: new ones are appended.
typedef uint8_t rq_tooltip_line_kind;
enum {
  RQ_LINE_BONUS = 0,
  RQ_LINE_ABILITY = 1,
  RQ_LINE_TRIGGER = 2,
  RQ_LINE_USE = 3,
  RQ_LINE_COST = 4,
  RQ_LINE_RESTRICTION = 5
};

typedef struct rq_tooltip_line {
  rq_tooltip_line_kind kind;
  bool is_active;
  rq_type source;
  rq_text text;
} rq_tooltip_line;

/// The values are stable: new ones are appended.
typedef uint8_t rq_tooltip_part_kind;
enum { RQ_PART_TEXT = 0, RQ_PART_NAME = 1, RQ_PART_NUMBER = 2, RQ_PART_FORMULA = 3 };

typedef struct rq_tooltip_part {
  rq_tooltip_part_kind kind;
  rq_type type;  ///< of a name
  rq_number number;
  rq_text text;
} rq_tooltip_part;

/// Lists the sentences.
RELIQUARY_API size_t rq_tooltip_get_lines(const rq_tooltip* tooltip, rq_tooltip_line* out,
                                          size_t capacity);
/// Lists the runs of text of one line, or none if `line_index` is out of range.
RELIQUARY_API size_t rq_tooltip_get_parts(const rq_tooltip* tooltip, size_t line_index,
                                          rq_tooltip_part* out, size_t capacity);

#ifdef __cplusplus
}
#endif
