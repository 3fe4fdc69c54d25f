"""Checks the layout that docs/architecture.md describes."""
import re
import unittest
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = re.compile(r'^#include ([<"])(.+)[>"]', re.M)
STAGE = re.compile(r"^\| `((?:api|runtime)/src/[\w/]+)` \|", re.M)
NAMESPACE = re.compile(r"^namespace (reliquary(?:::\w+)*) \{", re.M)
# A quoted include is relative to one of these.
INCLUDE_ROOTS = ("api/src", "runtime/src", "tools")
# Any directory may define what the public headers declare.
PUBLIC_NAMESPACES = {"reliquary", "reliquary::detail"}


def find_sources(directory: str) -> list[Path]:
    """Returns the C++ files below `directory`, relative to ROOT."""
    paths = sorted(path.relative_to(ROOT) for path in (ROOT / directory).rglob("*.[ch]*")
                   if path.suffix in (".h", ".hpp", ".cpp") and "node_modules" not in path.parts)
    assert paths, f"{directory} has no sources"
    return paths


def read_text(path: Path) -> str:
    return (ROOT / path).read_text(encoding="utf-8")


def find_includes(directory: str) -> Iterator[tuple[Path, str]]:
    """Yields the file and the included name for each include below `directory`."""
    for path in find_sources(directory):
        for _, name in INCLUDE.findall(read_text(path)):
            yield path, name


def find_private_includes(directory: str) -> Iterator[tuple[Path, Path]]:
    """Yields the file and the included file, where that is below one of INCLUDE_ROOTS."""
    for path, name in find_includes(directory):
        for root in INCLUDE_ROOTS:
            if (ROOT / root / name).is_file():
                yield path, Path(root, name)


def get_stage(path: Path) -> str:
    return "/".join(path.parts[:3])


class Structure(unittest.TestCase):
    stages = STAGE.findall(read_text(Path("docs/architecture.md")))

    def test_documentation_lists_every_stage(self) -> None:
        sources = find_sources("api/src") + find_sources("runtime/src")
        self.assertCountEqual(self.stages, {get_stage(path) for path in sources})

    def test_stage_includes_only_earlier_stages(self) -> None:
        for index, stage in enumerate(self.stages):
            for path, included in find_private_includes(stage):
                self.assertIn(get_stage(included), self.stages[:index + 1], path)

    def test_sibling_directories_have_no_include_cycle(self) -> None:
        dependencies: dict[Path, set[Path]] = defaultdict(set)
        for root in INCLUDE_ROOTS:
            for path, included in find_private_includes(root):
                for source, target in zip(path.parents[::-1], included.parents[::-1]):
                    if source != target:
                        dependencies[source].add(target)
                        break
        self.assertIn(Path("tools/scenario"), dependencies[Path("tools/cli")])
        try:
            TopologicalSorter(dependencies).prepare()
        except CycleError as error:
            self.fail("include cycle: " + " <- ".join(map(str, error.args[1])))

    def test_each_directory_has_its_own_namespace(self) -> None:
        # Two directories with one namespace could define one class twice, without a diagnostic.
        directories: dict[str, set[Path]] = defaultdict(set)
        for root in INCLUDE_ROOTS:
            for path in find_sources(root):
                for name in set(NAMESPACE.findall(read_text(path))) - PUBLIC_NAMESPACES:
                    directories[name].add(path.parent)
                    if path.parent != Path("tools/common"):
                        self.assertIn(path.parent.name, name.split("::"), path)
        for name, owners in directories.items():
            self.assertEqual(len(owners), 1, f"{name}: {owners}")

    def test_api_does_not_include_the_runtime(self) -> None:
        for path, name in find_includes("api"):
            self.assertFalse((ROOT / "runtime/include" / name).exists(), f"{path}: {name}")

    def test_only_the_yaml_front_end_includes_yaml_cpp(self) -> None:
        users = {path.parent for root in INCLUDE_ROOTS for path, name in find_includes(root)
                 if name.startswith("yaml-cpp/")}
        self.assertEqual(users, {Path("api/src/syntax/yaml")})

    def test_only_loading_and_manifests_depend_on_a_source_language(self) -> None:
        allowed = ("api/src/syntax", "api/src/mods", "api/src/compiler/loading")
        for path, included in [*find_private_includes("api"), *find_private_includes("runtime")]:
            if included.parent.name in ("yaml", "nyan"):
                self.assertTrue(any(map(path.is_relative_to, allowed)), f"{path}: {included}")

    def test_tools_include_only_public_headers(self) -> None:
        for path, name in find_includes("tools"):
            self.assertNotIn("..", name, path)
        for path, included in find_private_includes("tools"):
            self.assertTrue(included.is_relative_to("tools"), f"{path}: {included}")

    def test_public_headers_include_no_third_party_header(self) -> None:
        for path, name in [*find_includes("api/include"), *find_includes("runtime/include")]:
            self.assertRegex(name, r"^(reliquary/.*|[a-z_]+|std[a-z]+\.h)$", path)
