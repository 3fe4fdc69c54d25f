"""Parses the output of `graph` with Graphviz."""
import json
import subprocess
from xml.etree import ElementTree

from sandbox import MODS, Sandbox

STABLE = """
Saddle: {is: Item}
Bags: {is: Inventory, slots: 4, allowed_items: [Any: {is: InventoryItem, item: Item}]}
Horse:
  is: Unit
  abilities:
    - Back:
        is: Inventory
        slots: 1
        allowed_items: [Worn: {is: InventoryItem, item: Saddle, enable_abilities: [Bags]}]
Pony: {is: [Horse, Item]}
Stone: {is: Ambient}
Dear: {patch: Saddle, value: 9}
"""


class Graph(Sandbox):
    def get_edges(self, *arguments: str) -> set[tuple[str, str, str]]:
        drawn = subprocess.run(["dot", "-Tdot_json"], input=self.get_output("graph", *arguments),
                               capture_output=True, text=True, check=True)
        self.assertEqual(drawn.stderr, "")
        graph = json.loads(drawn.stdout)
        labels = [node["label"] for node in graph["objects"]]
        return {(labels[edge["tail"]], edge.get("label", ""), labels[edge["head"]])
                for edge in graph["edges"]}

    def test_inheritance(self) -> None:
        self.write_file("m/a.yaml", STABLE)
        self.assertLessEqual({("m.Pony", "", "m.Horse"), ("m.Pony", "", "engine.Item"),
                              ("engine.Unit", "", "engine.GameEntity"),
                              ("m.Dear", "patches", "m.Saddle")}, self.get_edges("m"))

    def test_holders(self) -> None:
        self.write_file("m/a.yaml", STABLE)
        self.assertEqual(self.get_edges("m", "--kind", "holders"), {
            ("m.Horse", "1 slot", "m.Horse.Back"), ("m.Pony", "1 slot", "m.Horse.Back"),
            ("m.Horse.Back", "", "m.Saddle"), ("m.Horse.Back", "with Saddle", "m.Bags"),
            ("m.Bags", "", "engine.Item")})

    def test_mods(self) -> None:
        self.write_file("zoo/mod.yaml", "{name: zoo, version: 1.2.3}")
        self.write_file("ark/mod.yaml", "{name: ark, version: 1.0.0, requires: [zoo]}")
        self.write_file("bay/mod.yaml", "{name: bay, version: 2.0.0, after: [ark, absent]}")
        self.assertEqual(self.get_edges("--kind", "mods"), {
            ("2. ark 1.0.0", "requires", "1. zoo 1.2.3"),
            ("3. bay 2.0.0", "after", "2. ark 1.0.0")})

    def test_object_name_is_escaped(self) -> None:
        stem = 'a"];x[\\N&amp;<b>\\'  # a nyan file's name is part of its objects' names
        self.write_file(f"m/{stem}.nyan", "Fur(Item):\n    pass\n")
        drawn = subprocess.run(["dot", "-Tsvg"], input=self.get_output("graph", "m"),
                               capture_output=True, text=True, check=True)
        texts = ElementTree.fromstring(drawn.stdout).findall(".//{*}text")
        self.assertEqual({text.text for text in texts},
                         {f"{stem}.Fur", "engine.Item", "engine.GameEntity", "engine.Entity"})

    def test_shipped_mods(self) -> None:
        for kind in "inheritance", "mods", "holders":
            self.assertTrue(self.get_edges(str(MODS), "--kind", kind))

    def test_invalid_mod_prints_no_graph(self) -> None:
        self.write_file("m/a.yaml", "A: {is: Nothing}")
        self.assertIn("unknown-name", self.get_error(1, "graph", "m"))
