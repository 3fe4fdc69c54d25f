"""Tests the generated site in Chromium."""
import re
from pathlib import Path

from browser import Browser
from sandbox import MODS, Sandbox

STABLE = """
Gold: {is: Resource}
Pace: {is: Stat}
Health: {is: Pool}
Gallop: {is: Ability}
Saddle: {is: Item}
Apple: {is: Item, name: Pomme dorée, description: A treat, stack_size: 5, icon: apple.svg}
Crunch: {is: UseItem, item: Apple, effects: [Feed: {is: ChangePool, pool: Health, amount: 4}]}
Lure: {is: StatBonus, stat: Pace, add: 1, percent: 10, max_stacks: 1}
Bags: {is: Inventory, slots: 4, allowed_items: [Any: {is: InventoryItem, item: Item}]}
Horse:
  is: Unit
  stats: {Pace: 3, Health: 9}
  abilities:
    - Gallop
    - Mouth:
        is: Inventory
        slots: 1
        allowed_items:
          - Any: {is: InventoryItem, item: Item, locked: true}
          - Worn: {is: InventoryItem, item: Saddle, enable_abilities: [Bags]}
          - Bite:
              is: InventoryItem
              item: Apple
              items_per_slot: 2
              boni: [Lure]
              enable_abilities: [Crunch]
              disable_abilities: [Gallop]
Stall:
  is: Building
  abilities:
    - Shelf: {is: Inventory, slots: 9, allowed_items: [Sold]}
Sold: {is: InventoryItem, item: Apple, boni: [Lure, Takings]}
Takings: {is: ResourceBonus, resource: Gold, per_second: 0.5}
Ripe: {patch: Apple, value: {add: 6}}
Grafting: {is: Tech, patches: [Dear: {patch: Apple, value: {multiply: 2}}]}
"""
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">{}<path d="M0 0h1v1H0z"/></svg>'
MARKUP = """</title></script><script>window.ran = 1</script><img src=x onerror="ran = 1">&amp;'"""


class Doc(Sandbox):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def build_site(self, objects: str = STABLE, icon: str = SQUARE.format("")) -> Path:
        self.write_file("m/a.yaml", objects)
        self.write_file("m/apple.svg", icon)
        self.assertEqual(self.get_output("doc", "m", "--out", "site"), "Open site/index.html\n")
        return self.directory / "site"

    def get_rows(self, section: int) -> list[str]:
        rows = self.browser.get_texts(f"section:nth-of-type({section}) tbody tr")
        return [" ".join(row.split()) for row in rows]

    def test_search_leads_to_a_page_with_its_icon(self) -> None:
        self.browser.open(self.build_site() / "index.html")
        for query in "treat", "DOREE pomme":
            self.browser.type("#query", query)
            self.assertEqual(self.browser.get_texts("#results a"), ["Pomme dorée"])
        self.assertEqual(self.browser.get_errors(), [])
        self.browser.follow("#results a")
        self.assertEqual(self.browser.get_texts("h1"), ["Pomme dorée\nItem"])
        self.browser.evaluate("document.querySelector('h1 img').decode()")
        self.assertEqual(self.browser.evaluate("getComputedStyle(document.body).margin"), "0px")
        self.assertEqual(self.browser.get_errors(), [])

        self.browser.type("#query", "horse")
        self.browser.navigate("Input.dispatchKeyEvent", type="char", text="\r")
        self.assertEqual(self.browser.get_texts("#results a")[:2], ["Horse", "Horse.Mouth"])

    def test_item_in_each_holder(self) -> None:
        self.browser.open(self.build_site() / "pages/m-apple.html")
        self.assertEqual(self.get_rows(1), [
            "Horse Horse.Mouth 1 slot, 2 in each (entry) +1 +10% Pace, does not stack."
            " Disables Gallop. Use: +4 Health to the target. (Crunch)",
            "Horse Bags 4 slots, 5 in each (entry) while it holds Saddle"
            " Use while holding Pomme dorée: +4 Health to the target. (Crunch)",
            "Stall Stall.Shelf 9 slots, 5 in each (entry) +0.5 Gold a second."])

    def test_item_page_lists_conflicts_capacity_and_set_boni(self) -> None:
        self.browser.open(self.build_site("""
Pace: {is: Stat}
Mass: {is: Stat}
Shoe: {is: Item, abstract: true}
Iron: {is: Shoe, stats: {Mass: 2}}
Clog: {is: Item}
Hoof:
  is: Inventory
  slots: 2
  capacity: {Mass: 5}
  allowed_items:
    - One: {is: InventoryItem, item: Shoe, conflicts: [Shoe]}
    - Shod: {is: InventoryItem, item: Iron}
    - Wood: {is: InventoryItem, item: Clog, conflicts: [Iron]}
Sure: {is: StatBonus, stat: Pace, add: 1, requires: [Hoof.Shod]}
Horse: {is: Unit, stats: {Pace: 1}, abilities: [Hoof], boni: [Sure]}
""") / "pages/m-iron.html")
        self.assertEqual(self.browser.get_texts("section:nth-of-type(1) li"),
                         ["+1 Pace.", "Conflicts with Shoe, Clog.", "Takes 2 of 5 Mass."])

    def test_item_page_lists_uses_of_piles_and_those_that_other_items_enable(self) -> None:
        site = self.build_site("""
Gold: {is: Resource}
Ore: {is: Item}
Tongs: {is: Item}
Smelt:
  is: UseItem
  item: Ore
  effects: [Pay: {is: ChangeResource, resource: Gold, amount: 2 * item.value, scope: Self}]
Held: {is: InventoryItem, item: Tongs, enable_abilities: [Smelt]}
Load: {is: InventoryItem, item: Ore}
Smith: {is: Unit, abilities: [Bag: {is: Inventory, slots: 2, allowed_items: [Held, Load]}]}
Furnace: {is: Building, abilities: [Smelt]}
""")
        self.browser.open(site / "pages/m-ore.html")
        self.assertEqual(self.get_rows(1), [
            "Furnace none Use from the ground: +(2 * item.value) Gold. (Smelt)",
            "Smith Smith.Bag 2 slots, 1 in each (entry)"
            " Use while holding Tongs: +(2 * item.value) Gold. (Smelt)"])

    def test_item_without_an_effect_is_only_carried(self) -> None:
        self.browser.open(self.build_site(STABLE + "Hay: {is: Item}") / "pages/m-hay.html")
        self.assertIn("Horse Bags 4 slots, 1 in each (entry) while it holds Saddle is only carried",
                      self.get_rows(1))

    def test_stat_page_lists_the_formulas_that_read_it(self) -> None:
        self.browser.open(self.build_site("""
Pace: {is: Stat}
Wits: {is: Stat}
Sly: {is: StatBonus, stat: Pace, add: Wits + base(Wits)}
""") / "pages/m-wits.html")
        self.assertEqual(self.browser.get_texts("section:last-of-type :is(dt, dd)"),
                         ["add of", "Sly"])

    def test_values_have_their_history(self) -> None:
        site = self.build_site()
        self.browser.open(site / "pages/m-apple.html")
        self.browser.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        self.assertIn("value int 7 Ripe 2 steps = 1 by Item built in add 6 → 7 by Ripe m/a.yaml:35",
                      self.get_rows(2))
        self.browser.open(site / "pages/m-grafting.html")
        self.assertEqual(self.get_rows(1), ["Apple value multiply 2 → 14"])

    def test_no_page_is_wider_than_a_phone(self) -> None:
        site = self.build_site(STABLE + "Long" * 50 + ": {is: Apple}")
        for page in [site / "index.html", site / "pages/m-mod.html", site / "pages/m-horse.html",
                     *site.glob("pages/m-long*")]:
            self.browser.open(page, width=340)
            self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"), 340)

    def test_markup_is_escaped(self) -> None:
        quoted = "'" + MARKUP.replace("'", "''") + "'"
        self.write_file("m/mod.yaml", f"{{name: m, description: {quoted}}}")
        site = self.build_site(
            f"A: {{is: Item, name: {quoted}, description: {quoted}, doc: {quoted},"
            f" fields: {{x: {{type: int, default: 1, doc: {quoted}}}}}}}")
        for page in "pages/m-a.html", "pages/m-mod.html", "index.html":
            self.browser.open(site / page)
            self.assertIn(MARKUP, self.browser.get_texts(".prose"))
            self.assertEqual(self.browser.get_texts("img, script:not([src])"), [])
            self.assertEqual(self.browser.get_errors(), [])
        self.browser.type("#query", "onerror")
        self.assertEqual(self.browser.get_texts("#results a"), [MARKUP])
        self.assertIsNone(self.browser.evaluate("window.ran"))

    def test_file_name_is_escaped(self) -> None:
        stem = '"><img src=x onerror=ran=1>'
        self.write_file(f"m/{stem}.nyan", "Fur(Item):\n    pass\n")
        self.get_output("doc", "m", "--out", "site")
        self.browser.open(self.directory / "site/index.html")
        self.browser.follow(".tiles a")
        self.assertEqual(self.browser.get_texts("h1 bdi"), [f"{stem}.Fur"])
        self.assertEqual(self.browser.get_texts("img"), [])

    def test_icon_runs_no_script_even_when_opened_alone(self) -> None:
        site = self.build_site(icon=SQUARE.format("<script>window.top.ran = 1</script>"))
        self.browser.open(self.directory / "m/apple.svg")
        self.assertEqual(self.browser.evaluate("window.ran"), 1)
        self.browser.open(site / "icons/1.svg")
        self.assertIsNone(self.browser.evaluate("window.ran"))

    def test_icon_from_outside_the_mod_is_refused(self) -> None:
        self.write_file("private.svg", SQUARE.format(""))
        self.write_file("m/a.yaml", "A: {is: Item, icon: a.svg}")
        (self.directory / "m/a.svg").symlink_to("../private.svg")
        self.assertIn("file-outside-mod", self.get_error(1, "doc", "m", "--out", "site"))

    def test_names_that_differ_in_case_get_pages_of_their_own(self) -> None:
        site = self.build_site("Axe: {is: Item}\nAXE: {is: Item}\naxe: {is: Item}")
        pages = list(site.glob("pages/m-axe*"))
        self.assertEqual(len({page.name.lower() for page in pages}), 3)

    def test_replaces_only_a_previous_site(self) -> None:
        site = self.build_site()
        self.write_file("kept.txt", "mine")
        (site / "style.css").unlink()
        (site / "style.css").symlink_to("../kept.txt")
        self.build_site("Pear: {is: Item}")
        self.assertEqual([page.name for page in sorted(site.glob("pages/m-*"))],
                         ["m-mod.html", "m-pear.html"])
        self.assertIn("new or empty directory", self.get_error(2, "doc", "m", "--out", "."))
        self.assertIn("cannot write", self.get_error(2, "doc", "m", "--out", "kept.txt"))
        self.assertEqual((self.directory / "kept.txt").read_text(), "mine")

    def test_every_link_resolves(self) -> None:
        self.get_output("doc", str(MODS), "--out", "site")
        pages = list(self.directory.glob("site/**/*.html"))
        self.assertGreater(len(pages), 100)
        for page in pages:
            text = page.read_text(encoding="utf-8")
            self.assertNotIn(str(MODS), text)
            for url in set(re.findall(r'(?:href|src|action)="(.*?)"', text)):
                self.assertTrue((page.parent / url).is_file(), f"{page.name}: {url}")
