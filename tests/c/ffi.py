"""Drives the shared library through ctypes: ffi.py LIBRARY MOD."""

import sys
from ctypes import (CDLL, POINTER, Structure, byref, c_bool, c_char, c_char_p, c_int64, c_size_t,
                    c_uint8, c_uint16, c_uint32, c_uint64, c_void_p, create_string_buffer)


class Entity(Structure):
    _fields_ = [("index", c_uint32), ("generation", c_uint32)]


class Type(Structure):
    _fields_ = [("id", c_uint32)]


class Result(Structure):
    _fields_ = [("done", c_bool), ("reason", c_uint8), ("flaw", c_uint8), ("subject", Type),
                ("obstacle", Type), ("inventory", Type), ("moved", c_int64), ("entity", Entity),
                ("amount", c_int64)]


class Event(Structure):
    _fields_ = [("kind", c_uint8), ("cause", c_uint8), ("player", c_uint16), ("type", Type),
                ("entity", Entity), ("user_value", c_uint64), ("entity_type", Type),
                ("previous_player", c_uint16), ("target_player", c_uint16),
                ("target_entity", Entity), ("target_user_value", c_uint64),
                ("source_inventory", Type), ("target_inventory", Type), ("count", c_int64),
                ("item", Entity), ("ability", Type), ("previous_type", Type),
                ("amount", c_int64), ("change", c_int64), ("durability", c_int64)]


class Bytes(Structure):
    _fields_ = [("data", c_void_p), ("size", c_size_t), ("owner", c_void_p)]


class Error(Structure):
    _fields_ = [("message", c_char * 1024)]


ALL = -2**63
EVENT_ABILITY_LOST = 5

# Each function's result, then its arguments.
SIGNATURES: dict[str, list[object]] = {
    "rq_load": [c_void_p, POINTER(c_char_p), c_size_t, c_void_p, POINTER(Error)],
    "rq_rules_free": [None, c_void_p],
    "rq_world_new": [c_void_p, c_void_p, POINTER(Error)],
    "rq_world_free": [None, c_void_p],
    "rq_world_hash": [c_uint64, c_void_p],
    "rq_find_type": [Type, c_void_p, c_char_p],
    "rq_spawn": [Result, c_void_p, Type, c_uint32, c_int64],
    "rq_give": [Result, c_void_p, Entity, Type, c_int64],
    "rq_pickup": [Result, c_void_p, Entity, Entity, c_int64],
    "rq_advance": [Result, c_void_p, c_int64],
    "rq_resource": [c_int64, c_void_p, c_uint32, Type],
    "rq_describe": [c_size_t, c_void_p, Result, c_char_p, c_size_t],
    "rq_events": [POINTER(Event), c_void_p, POINTER(c_size_t)],
    "rq_save": [Bytes, c_void_p, POINTER(Error)],
    "rq_bytes_free": [None, POINTER(Bytes)],
    "rq_open": [c_void_p, c_void_p, c_void_p, c_size_t, POINTER(Error)],
}


def load_library(path: str) -> CDLL:
    library = CDLL(path)
    for name, (result, *arguments) in SIGNATURES.items():
        setattr(getattr(library, name), "restype", result)
        setattr(getattr(library, name), "argtypes", arguments)
    return library


def check_commands(rq: CDLL, world: int) -> None:
    monk_type, relic, bible, heal, gold = (rq.rq_find_type(world, b"camp." + name)
                                           for name in b"Monk Relic Bible Heal Gold".split())
    monk = rq.rq_spawn(world, monk_type, 1, 1).entity
    pile = rq.rq_spawn(world, relic, 0, 1).entity
    assert rq.rq_pickup(world, monk, pile, ALL).moved == 1

    count = c_size_t()
    events = rq.rq_events(world, byref(count))[:count.value]
    assert [event.type.id for event in events if event.kind == EVENT_ABILITY_LOST] == [heal.id]

    text = create_string_buffer(100)
    rq.rq_describe(world, rq.rq_give(world, monk, bible, 1), text, len(text))
    assert text.value == b"Bible conflicts with Holy relic in Monk.Hands", text.value

    assert rq.rq_advance(world, 60_000).done
    assert rq.rq_resource(world, 1, gold) == 30_000_000


def main(library: str, mod: str) -> None:
    rq = load_library(library)
    error = Error()
    rules = rq.rq_load(c_char_p(mod.encode()), 1, None, error)
    world = rq.rq_world_new(rules, error)
    assert world, error.message
    check_commands(rq, world)

    save = rq.rq_save(world, error)
    opened = rq.rq_open(rules, save.data, save.size, error)
    assert rq.rq_world_hash(opened) == rq.rq_world_hash(world) != 0
    assert not rq.rq_open(rules, save.data, save.size // 2, error) and error.message

    rq.rq_bytes_free(save)
    rq.rq_world_free(opened)
    rq.rq_world_free(world)
    rq.rq_rules_free(rules)


if __name__ == "__main__":
    main(*sys.argv[1:])
