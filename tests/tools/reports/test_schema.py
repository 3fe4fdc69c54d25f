"""Validates files with jsonschema against the output of `schema`."""
import json

import jsonschema  # type: ignore
import yaml  # type: ignore

from sandbox import MODS, Sandbox

BASE = """
Pace: {is: Stat}
Ride: {is: Ability, fields: {gait: {type: text, default: walk, doc: How it moves}}}
Horse: {is: Unit, stats: {Pace: 1}, abilities: [Ride]}
"""
VALID = [
    "",
    "A: {is: Ride, gait: No}",
    "A: {is: Item, value: '1e3', stack_size: '2.0'}",
    "A: {is: Item, value: 1.5e3}",
    "A: {is: Item, value: ' 5 '}",
    "A: {is: Item, value: 0x1F, stack_size: 0o17}",
    "A: {is: Stat, min: '0o17', max: '0x1F'}",
    "A: {is: InventoryItem, item: {B: {is: Item}}}",
    "A: {is: Stat, min: '-1_000.5', max: 1e3}",
    "A: {is: [Horse, Item], value: '6', unique: YES, durability: ~}",
    "A: {is: Horse, stats: {with: {Pace: {multiply: 1.5}}}, abilities: {remove: [Ride], add: []}}",
    "A: {is: Unit, abilities: Ride, Entity.name: x}",
    "A: {is: Unit, abilities: [Bag: {is: Inventory, slots: 1, items: []}]}",
    "A: {is: Tech, patches: [P: {patch: Horse, name: {add: y}}]}",
    "A: {patch: Horse, is: Ride, stats: {remove: [Pace]}}",
    "A: {is: StatBonus, stat: Pace, add: 2 * base(Pace), when: true, at_most: null}",
    "A: {is: StatBonus, stat: Pace, percent: {add: base(Pace)}, scope: {Near: {is: Link}}}",
    "A: {is: GiveItems, items: {B: 1 + Pace}}\nB: {is: Item, equip_stats: {Pace: 1}}",
    "A: {is: Trigger, every: 1, cooldown: {C: {is: Cooldown, seconds: Pace}}}",
]
INVALID = [
    "A: {is: StatBonus, stat: Pace, add: [1, 2]}",
    "A: {is: Item, equip_stats: {Pace: 2 * Pace}}",
    "A: {is: Trigger, every: 1, cost: {}}",
    "A: {is: Item, valeu: 1}",
    "A: {is: Item, slots: 1}",
    "A: {is: Item, value: much}",
    "A: {is: Item, value: '1.5'}",
    "A: {is: Item, value: {ad: 1}}",
    "A: {is: Horse, abilities: {ad: [Ride]}}",
    "A: {is: Horse, stats: {wiht: {Pace: 1}}}",
    "A: {is: Unit, abilities: [Bag: {is: Inventory, slot: 1, items: []}]}",
    "A: {is: Item, fields: {x: {type: int, defualt: 1}}}",
    "A: {patch: Horse, nmae: x}",
    "A: {name: x}",
    "A b: {is: Item}",
]


class Schema(Sandbox):
    def get_schema(self, *arguments: str) -> object:
        schema = json.loads(self.get_output("schema", *arguments))
        jsonschema.Draft7Validator.check_schema(schema)
        return schema

    def accepts(self, schema: object, text: str) -> bool:
        return all(map(jsonschema.Draft7Validator(schema).is_valid, yaml.safe_load_all(text)))

    def test_accepts_the_shipped_mods(self) -> None:
        objects, manifests = self.get_schema(str(MODS)), self.get_schema("--manifest")
        files = sorted(MODS.rglob("*.yaml"))
        self.assertGreater(len(files), 10)
        for file in files:
            with self.subTest(file):
                schema = manifests if file.name == "mod.yaml" else objects
                self.assertTrue(self.accepts(schema, file.read_text(encoding="utf-8")))

    def test_agrees_with_the_loader(self) -> None:
        self.write_file("m/base.yaml", BASE)
        schema = self.get_schema("m")
        for text in VALID + INVALID:
            with self.subTest(text):
                self.write_file("m/more.yaml", text)
                self.assertEqual(self.run_program("check", "m").returncode == 0, text in VALID)
                self.assertEqual(self.accepts(schema, text), text in VALID)

    def test_includes_docs_and_known_names(self) -> None:
        self.write_file("m/base.yaml", BASE)
        definitions = json.loads(self.get_output("schema", "m"))["definitions"]
        self.assertIn("How it moves", definitions["object"]["properties"]["gait"]["description"])
        self.assertEqual(definitions["concrete-engine.Stat"]["examples"], ["Pace"])

    def test_describes_builtin_members_by_default(self) -> None:
        schema = self.get_schema()
        self.assertTrue(self.accepts(schema, "A: {is: Item, value: 2}"))
        self.assertFalse(self.accepts(schema, "A: {is: Ability, gait: trot}"))

    def test_type_from_a_file_with_an_odd_name(self) -> None:
        self.write_file("m/a%41~1#.nyan", "Ride(Ability):\n    next : optional(Ride) = None\n")
        schema = self.get_schema("m")
        self.assertTrue(self.accepts(schema, "A: {is: Ride, next: A}"))
        self.assertFalse(self.accepts(schema, "A: {is: Ride, next: [A]}"))

    def test_misspelt_manifest_key(self) -> None:
        self.assertFalse(self.accepts(self.get_schema("--manifest"), "{name: m, require: [base]}"))

    def test_manifest_keys_may_be_empty(self) -> None:
        manifest = "name: m\nrequires:\nafter:\ndescription:\n"
        self.write_file("m/mod.yaml", manifest)
        self.get_output("check", "m")
        self.assertTrue(self.accepts(self.get_schema("--manifest"), manifest))
