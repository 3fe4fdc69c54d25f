#pragma once

// Creating, copying, reloading, saving and synchronizing worlds.

#include <reliquary/c/base.h>
#include <reliquary/c/commands.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Returns an empty world that the caller frees, or null after a failure, as do all functions that
/// create a world. `rules` must have loaded without errors, and may be freed afterwards.
RELIQUARY_API rq_world* rq_world_new(const rq_rules* rules, rq_error* error);
/// Returns a copy, with the pending events. Copies share only immutable data, so each may be used
/// by another thread.
RELIQUARY_API rq_world* rq_world_copy(const rq_world* world, rq_error* error);
/// Copies `source` into the existing allocations of `world`: the cheap way to roll back. If
/// `source` has other rules, it raises RQ_EVENT_RELOADED, or RQ_EVENT_PLAYER_BONI_CHANGED for each
/// player with other Techs. Views from `world` stay valid. Returns false after a failure.
RELIQUARY_API bool rq_world_assign(rq_world* world, const rq_world* source, rq_error* error);
/// Also ends the lifetime of the events and values that `world` has returned.
RELIQUARY_API void rq_world_free(rq_world* world);

/// Replaces the rules, matching types by qualified name and alias. It is refused whole if `rules`
/// have errors or lack a type that is in use. `rules` may be freed afterwards.
RELIQUARY_API rq_result rq_reload(rq_world* world, const rq_rules* rules);
/// Allocates storage for `entities` entities. Returns false if the allocation failed.
RELIQUARY_API bool rq_reserve(rq_world* world, size_t entities);
/// Fills every cache. Until the next call that takes a non-const world, any number of threads may
/// call the functions that take a const one.
RELIQUARY_API bool rq_prepare_for_readers(rq_world* world);

/// Returns a hash of the rules and the simulation state. It is equal on every machine.
RELIQUARY_API uint64_t rq_world_hash(const rq_world* world);
/// Checks every internal invariant, for tests and debugging. Returns false if one is violated,
/// which is a defect of the library.
RELIQUARY_API bool rq_validate_world(const rq_world* world, rq_error* error);

/// The first difference between two worlds.
typedef struct rq_difference {
  rq_entity entity;  ///< zero if it is in the rules, the clock or a player
  rq_type inventory;
  bool has_slot;
  uint32_t slot;
  char description[1024];
} rq_difference;

/// Returns false if the worlds have equal state. A null world differs from any. Ids are of `world`.
RELIQUARY_API bool rq_first_difference(const rq_world* world, const rq_world* other,
                                       rq_difference* out);

/// A buffer that the caller frees with rq_bytes_free. After a failure `data` is null.
typedef struct rq_bytes {
  const uint8_t* data;
  size_t size;
  void* owner;
} rq_bytes;

/// Zeroes the struct, so that a second call does nothing.
RELIQUARY_API void rq_bytes_free(rq_bytes* bytes);

/// Returns the whole state except for pending events.
RELIQUARY_API rq_bytes rq_save(const rq_world* world, rq_error* error);
/// Writes the bytes of rq_save to `path`. Returns false, and leaves an existing file unchanged,
/// after a failure.
RELIQUARY_API bool rq_save_file(const rq_world* world, const char* path, rq_error* error);
/// Returns the saved world under `rules`. If those have changed since, its events report what
/// spilled. `save` may be freed afterwards.
RELIQUARY_API rq_world* rq_open(const rq_rules* rules, const void* save, size_t size,
                                rq_error* error);
/// The same for the file at `path`.
RELIQUARY_API rq_world* rq_open_file(const rq_rules* rules, const char* path, rq_error* error);
/// Replaces the state of `world` with the saved one, under its current rules, as rq_world_assign
/// does. Returns false, and leaves `world` unchanged, after a failure.
RELIQUARY_API bool rq_load_save(rq_world* world, const void* save, size_t size, rq_error* error);
/// The same for the file at `path`.
RELIQUARY_API bool rq_load_save_file(rq_world* world, const char* path, rq_error* error);

/// Commands that the caller frees with rq_commands_free.
typedef struct rq_commands {
  const rq_command* data;
  size_t count;
  void* owner;
} rq_commands;

/// Zeroes the struct, so that a second call does nothing.
RELIQUARY_API void rq_commands_free(rq_commands* commands);

/// Returns a portable packet for the network or a replay. Fails if rq_decode would refuse it as
/// too large: over RQ_MAX_PACKET_COMMANDS commands, 65,536 types or 64 MiB.
RELIQUARY_API rq_bytes rq_encode(const rq_world* world, const rq_command* commands, size_t count,
                                 rq_error* error);
/// Sets `out` to the commands of a packet, which may be of any kind. Returns false, and zeroes
/// `out`, if the packet is malformed. For a peer's packet, call rq_apply_packet.
RELIQUARY_API bool rq_decode(const rq_world* world, const void* bytes, size_t size,
                             rq_commands* out, rq_error* error);
/// The same with `max_commands` in place of RQ_MAX_PACKET_COMMANDS.
RELIQUARY_API bool rq_decode_with_limit(const rq_world* world, const void* bytes, size_t size,
                                        size_t max_commands, rq_commands* out, rq_error* error);

/// What the sender of a packet may do. Every peer must use the same rights for the same packet.
typedef struct rq_peer_rights {
  rq_player player;  ///< the sender
  /// By player index: whose holders `player` may take items from, besides their own.
  bool may_take_from[RQ_PLAYER_COUNT];
  size_t max_commands;  ///< a packet with more is refused whole; 0 means 4,096
} rq_peer_rights;

/// Returns a refusal with RQ_REASON_FORBIDDEN unless `command` is an order, its actor belongs to
/// `rights->player`, and it takes items only where `rights` allow. It tests nothing else.
RELIQUARY_API rq_result rq_check_rights(const rq_world* world, const rq_command* command,
                                        const rq_peer_rights* rights);

/// Results that the caller frees with rq_results_free.
typedef struct rq_results {
  const rq_result* data;
  size_t count;
  void* owner;
} rq_results;

/// Zeroes the struct, so that a second call does nothing.
RELIQUARY_API void rq_results_free(rq_results* results);

/// Decodes a peer's packet, and applies each command that passes rq_check_rights at its turn. Sets
/// `out`, unless it is null, to one result per command. Returns false, zeroes `out` and changes
/// nothing if the packet is malformed.
RELIQUARY_API bool rq_apply_packet(rq_world* world, const void* bytes, size_t size,
                                   const rq_peer_rights* rights, rq_results* out, rq_error* error);

#ifdef __cplusplus
}
#endif
