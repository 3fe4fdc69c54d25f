#pragma once

// The plain values of the C interface. A zero-initialized handle or id is invalid.

#include <reliquary/export.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The result of rq_load. It is immutable and thread-safe.
typedef struct rq_rules rq_rules;

/// For one thread at a time, since even reads fill caches; see rq_prepare_for_readers.
typedef struct rq_world rq_world;

/// Identifies one entity across saves and reloads. It is stale once the entity is destroyed.
typedef struct rq_entity {
  uint32_t index;
  uint32_t generation;  ///< 0 in an invalid handle
} rq_entity;

/// The id of an object of the rules. It stands for a qualified name, so it means the same type in
/// every world of the process, across reloads and saves; a world that lacks the type refuses it.
/// Its value differs between processes: send or store the name instead.
typedef struct rq_type {
  uint32_t id;
} rq_type;

/// A member. It is valid as long as an rq_type is.
typedef struct rq_field {
  uint32_t id;
} rq_field;

/// 0 to 255. Player 0 is neutral, and otherwise like the rest.
typedef uint32_t rq_player;
#define RQ_PLAYER_COUNT 256

/// A decimal number in millionths.
typedef int64_t rq_number;
#define RQ_ONE INT64_C(1000000)

/// A view of UTF-8 text, which need not be null-terminated.
typedef struct rq_text {
  const char* data;
  size_t size;
} rq_text;

/// The two arguments that printf's `%.*s` takes.
#define RQ_TEXT(text) (int)(text).size, (text).data

/// The reason for a failed call. A successful call sets it to the empty string.
typedef struct rq_error {
  char message[1024];
} rq_error;
