import json

from sandbox import MODS, Sandbox

OLD = """
Pace: {is: Stat}
Wits: {is: Stat}
Ride: {is: Ability}
Pelt: {is: Item, value: 2}
Rope: {is: Item}
Nail: {is: Item}
Horse: {is: Unit, stats: {Pace: 3}, abilities: [Ride]}
Pony: {is: Horse}
Trade: {is: Tech, patches: [Dear: {patch: Nail, value: {add: 1}}]}
"""
NEW = """
Trade: {is: Tech, patches: [Dear: {patch: Nail, value: {add: 2}}]}
Pony: {is: Horse, stats: {set: {Pace: 3}}, abilities: {set: [Ride]}}
Horse: {is: Unit, stats: {Pace: 3.5, Wits: 1}, abilities: [Fly]}
Nail: {is: Item}
Fur: {is: Item, aliases: [Pelt], value: 2, unique: true}
Fly: {is: Ability}
Ride: {is: Ability}
Wits: {is: Stat}
Pace: {is: Stat}
"""


class Diff(Sandbox):
    def write_versions(self, old: str, new: str) -> None:
        for directory, text in ("old", old), ("new", new):
            self.write_file(f"{directory}/mod.yaml", "name: m\n")
            self.write_file(f"{directory}/a.yaml", text)

    def test_compares_formulas_by_meaning(self) -> None:
        template = ("Pace: {{is: Stat}}\n{0}\n"
                    "A: {{is: StatBonus, stat: Pace, add: {1}, when: {2}}}")
        self.write_versions(
            template.format("Wits: {is: Stat}", "2*Wits", "Wits > 1"),
            template.format("Guile: {is: Stat, aliases: [Wits]}", "(2 * Guile)", "Guile > 2"))
        self.assertEqual(self.get_output("diff", "old", "new"), """~ m.A
    when: m.Wits > 1 -> m.Guile > 2
~ m.Guile, formerly m.Wits

Old saves will open.
""")

    def test_reports_scope_that_player_wide_implied(self) -> None:
        self.write_versions("A: {is: Bonus, player_wide: [Unit]}",
                            "A: {is: Bonus, player_wide: [Unit], scope: Self}")
        self.assertEqual(self.get_output("diff", "old", "new"),
                         "~ m.A\n    scope: engine.Owned -> engine.Self\n\nOld saves will open.\n")

    def test_reports_resolved_changes_and_save_compatibility(self) -> None:
        self.write_versions(OLD, NEW)
        self.assertEqual(self.get_output("diff", "old", "new"), """- m.Rope
+ m.Fly
~ m.Fur, formerly m.Pelt
    unique: false -> true
~ m.Horse
    abilities: -m.Ride, +m.Fly
    stats: m.Pace 3 -> 3.5, +m.Wits 1
~ m.Nail, after m.Trade
    value: 2 -> 3

An old save will not open if it uses one of these:
    m.Pelt is now unique
    m.Rope is gone
""")

    def test_json_has_whole_values(self) -> None:
        self.write_versions(OLD, NEW)
        found = json.loads(self.get_output("diff", "old", "new", "--format", "json"))
        self.assertEqual((found["removed"], found["added"]), (["m.Rope"], ["m.Fly"]))
        self.assertEqual(found["changed"][0]["former_name"], "m.Pelt")
        self.assertEqual(found["changed"][1]["values"][1], {
            "member": "stats", "before": {"m.Pace": 3}, "after": {"m.Pace": 3.5, "m.Wits": 1}})
        self.assertEqual(found["changed"][2]["after_applying"], "m.Trade")
        self.assertEqual(len(found["save_breakers"]), 2)

    def test_order_and_layout_are_no_change(self) -> None:
        self.write_versions(OLD, "\n".join(reversed(OLD.split("\n"))))
        self.assertEqual(self.get_output("diff", "old", "new"),
                         "No value changes.\nOld saves will open.\n")

    def test_fields_and_parents(self) -> None:
        self.write_versions("A: {is: Entity, fields: {x: {type: int, default: 1},"
                            " gone: {type: int, default: 2}}}\nB: {is: Stat}",
                            "A: {is: Entity, fields: {y: {type: int, default: 1, aliases: [x]},"
                            " fresh: {type: int, default: 3}}}\nB: {is: Pool}")
        self.assertEqual(self.get_output("diff", "old", "new"), """~ m.A
    gone: 2 -> (no value)
    fresh: (no value) -> 3
~ m.B
    is: -engine.Stat, +engine.Pool

Old saves will open.
""")

    def test_two_loose_files_are_versions_of_one_mod(self) -> None:
        self.write_file("one.yaml", "Fur: {is: Item}")
        self.write_file("two.yaml", "Fur: {is: Item, value: 4}")
        output = self.get_output("diff", "one.yaml", "two.yaml")
        self.assertIn("~ two.Fur\n    value: 1 -> 4\n", output)
        self.assertIn("one.Fur is gone", output)

    def test_deferred_nyan_patch(self) -> None:
        for directory, amount in ("old", 1), ("new", 2):
            self.write_file(f"{directory}/a.nyan", "Fur(Item):\n    value = 5\n"
                            f"Dear<Fur>():\n    value += {amount}\n")
        self.assertEqual(self.get_output("diff", "old", "new"),
                         "~ a.Fur, after a.Dear\n    value: 6 -> 7\n\nOld saves will open.\n")

    def test_with_and_without_a_mod(self) -> None:
        self.write_file("base/mod.yaml", "name: base")
        self.write_file("base/a.yaml", "Fur: {is: Item}")
        self.write_file("boom/mod.yaml", "{name: boom, requires: [base]}")
        self.write_file("boom/a.yaml", "Dear: {patch: Fur, value: {multiply: 7}}")
        self.assertIn("+ boom.Dear\n~ base.Fur\n    value: 1 -> 7\n",
                      self.get_output("diff", "base", "boom"))
        self.assertIn("value: 7 -> 1\n", self.get_output("diff", ".", "--without", "boom"))
        self.assertIn("base.Fur is gone", self.get_output("diff", "base", "--without", "base"))
        self.assertIn("`boom` requires it", self.get_error(2, "diff", ".", "--without", "base"))
        self.assertIn("base, boom", self.get_error(2, "diff", ".", "--without", "bust"))

    def test_control_characters_are_escaped(self) -> None:
        self.write_versions("A: {is: Item}", r'A: {is: Item, name: "\e[2J\x9b\n"}')
        for style in "text", "json":
            output = self.get_output("diff", "old", "new", "--format", style)
            self.assertNotRegex(output, "[\x1b\x9b]")

    def test_usage_errors_and_invalid_mods(self) -> None:
        self.write_versions(OLD, "A: {is: Nothing}")
        self.assertIn("unknown-name", self.get_error(1, "diff", "old", "new"))
        self.assertIn("--without", self.get_error(2, "diff", "old"))

    def test_shipped_mods_equal_themselves(self) -> None:
        self.assertIn("No value changes.", self.get_output("diff", str(MODS), str(MODS)))

    def test_without_keeps_a_single_file_mod_apart_from_its_neighbors(self) -> None:
        self.write_file("base.yaml", "Fur: {is: Item}")
        self.write_file("notes.yaml", "not: objects")
        self.write_file("boom/mod.yaml", "{name: boom, requires: [base]}")
        self.write_file("boom/a.yaml", "Dear: {patch: Fur, value: 7}")
        self.assertIn("value: 7 -> 1\n", self.get_output("diff", "boom", "--without", "boom"))
