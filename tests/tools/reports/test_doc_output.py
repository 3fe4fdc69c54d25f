"""Tests which files `doc` writes, replaces and removes."""
import os
import resource
import subprocess

from sandbox import Sandbox

ICON = '<svg xmlns="http://www.w3.org/2000/svg"/>'


class DocOutput(Sandbox):
    def setUp(self) -> None:
        super().setUp()
        self.write_file("m/a.yaml", "Gem: {is: Item, icon: gem.svg}")
        self.write_file("m/gem.svg", ICON)
        self.get_output("doc", "m", "--out", "site")

    def read_tree(self, name: str = "site") -> dict[str, bytes]:
        root = self.directory / name
        return {file.relative_to(root).as_posix(): file.read_bytes()
                for file in root.rglob("*") if file.is_file()}

    def test_removes_only_obsolete_generated_files(self) -> None:
        before = self.read_tree()
        own_files = {"icons/gem.svg": ICON, "icons/1.svg": ICON, "CNAME": "host",
                     "pages/about.html": before["pages/m-gem.html"].decode()}
        for name, text in own_files.items():
            self.write_file(f"site/{name}", text)
        self.write_file("m/a.yaml", "Opal: {is: Item}")
        self.get_output("doc", "m", "--out", "site")
        after = self.read_tree()
        self.assertEqual(before.keys() - after.keys(), {"pages/m-gem.html"})
        self.assertEqual({name: after[name].decode() for name in own_files}, own_files)

    def test_refuses_to_overwrite_a_foreign_file(self) -> None:
        self.write_file("site/icons/1.svg", ICON)
        before = self.read_tree()
        self.assertIn("icons/1.svg` was not written",
                      self.get_error(2, "doc", "m", "--out", "site"))
        self.assertEqual(self.read_tree(), before)

    def test_marker_cannot_claim_the_files_of_a_mod(self) -> None:
        self.write_file("x/a.yaml", "Gem: {is: Item, icon: icons/gem.svg}")
        self.write_file("x/icons/gem.svg", ICON)
        self.write_file("x/.reliquary-site", "heading\na.yaml\nicons/gem.svg\n../m/a.yaml\n")
        self.get_output("doc", "x", "--out", "x")
        self.assertLessEqual({"a.yaml", "icons/gem.svg", "index.html"}, self.read_tree("x").keys())
        self.assertIn("a.yaml", self.read_tree("m"))

    def test_replaces_a_site_whose_marker_lists_nothing(self) -> None:
        self.write_file("site/.reliquary-site", "heading\n")
        self.write_file("site/icons/gem.svg", ICON)
        before = self.read_tree()
        self.write_file("m/a.yaml", "Opal: {is: Item}")
        self.get_output("doc", "m", "--out", "site")
        self.assertEqual(before.keys() - self.read_tree().keys(),
                         {"pages/m-gem.html", "icons/1.svg"})

    def test_killed_run_leaves_the_old_site_intact(self) -> None:
        before = self.read_tree()
        self.write_file("m/a.yaml", f"Opal: {{is: Item, description: {'x' * 60000}}}")
        # SIGXFSZ kills the program at the first page that exceeds the limit.
        result = subprocess.run(
            [os.environ["RELIQUARY"], "doc", "m", "--out", "site"], cwd=self.directory, check=False,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50000, 50000)))
        self.assertLess(result.returncode, 0)
        self.assertLessEqual(before.items(), self.read_tree().items())
        self.get_output("doc", "m", "--out", "site")
        self.assertFalse((self.directory / "site/.reliquary-staging").exists())

    def test_single_file_mod_publishes_no_icon(self) -> None:
        self.write_file("m/addon/mod.yaml", "{name: addon, requires: [a]}")
        for index, path in enumerate(["m/a.yaml", "m/addon"]):
            result = self.run_program("doc", path, "--out", f"site{index}")
            self.assertEqual(result.returncode, 0)
            self.assertIn("single-file mod", result.stderr)
            self.assertEqual(list(self.directory.glob(f"site{index}/icons/*")), [])
