"""Checks docs/diagnostics.md against the program, and `explain` against that page."""
import re
import subprocess

from sandbox import PROJECT_ROOT, Sandbox

PAGE = (PROJECT_ROOT / "docs/diagnostics.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^### (\S+)\n(.*?)(?=^##|\Z)", PAGE, re.M | re.S))

# A code is a literal with hyphens, or one word that comes first in a message or a report call.
CODE = re.compile(r'"([a-z]+(?:-[a-z]+)+)"'
                  r'|\{\s*"([a-z]+)",\s*(?:std::format|std::move\(message|"[^"]* )'
                  r'|(?:\berror\(|\breport\(|\bwarning\(graph, |\.code = )\s*"([a-z]+)"')


class Explain(Sandbox):
    def write_example(self, example: str) -> None:
        blocks = re.findall(r"^```(\w+)\n(.*?)^```", example, re.M | re.S)
        self.assertTrue(blocks)
        for language, text in blocks:
            if language == "sh":
                subprocess.run(["sh", "-ec", text], cwd=self.directory, check=True)
                continue
            path = re.match(r"# (\S+/\S+)\n", text)
            self.write_file(path[1] if path else f"m/a.{language}", text)
            if (self.directory / "m").exists() and not (self.directory / "m/mod.yaml").exists():
                self.write_file("m/mod.yaml", "name: m\n")

    def collect_codes(self, command: str) -> set[str]:
        result = self.run_program(command, ".")
        found = re.findall(r"^(error|warning)\[(.*?)\]", result.stdout + result.stderr, re.M)
        has_errors = any(severity == "error" for severity, _ in found)
        self.assertEqual(result.returncode, has_errors, result.stderr)
        return {code for _, code in found}

    def test_examples_report_exactly_their_code(self) -> None:
        for code, section in SECTIONS.items():
            with self.subTest(code):
                self.create_directory()
                command = "test" if code.startswith("scenario-") else "check"
                _, wrong, right = re.split(r"^(?:Wrong|Right):$", section, flags=re.M)
                self.write_example(wrong)
                self.assertEqual(self.collect_codes(command), {code})
                self.write_example(right)
                self.assertEqual(self.collect_codes(command), set())

    def test_comment_in_the_introduction_silences(self) -> None:
        self.write_example(PAGE.partition("\n## ")[0])
        self.assertEqual(self.collect_codes("check"), set())

    def test_page_has_exactly_the_codes_in_the_sources(self) -> None:
        sources = [file for directory in ("api/src", "tools/scenario")
                   for file in (PROJECT_ROOT / directory).rglob("*.?pp")]
        codes = {"".join(groups) for file in sources
                 for groups in CODE.findall(file.read_text(encoding="utf-8"))}
        self.assertEqual(codes, set(SECTIONS))

    def test_each_code_is_listed_and_explained(self) -> None:
        listed = re.findall(r"^  (\S+) +\S", self.get_output("explain"), re.M)
        self.assertEqual(listed, list(SECTIONS))
        for code in listed:
            self.assertRegex(self.get_output("explain", code),
                             r"(?s)\nWrong:\n\n    .*Right:\n\n    ")

    def test_code_may_be_pasted_from_a_message(self) -> None:
        self.assertEqual(self.get_output("explain", "error[Missing_Parent]:"), """missing-parent

An object has neither `is` nor `patch`.

Wrong:

    Torch: {name: Pitch torch}

Right:

    Torch: {is: Item, name: Pitch torch}
""")

    def test_unknown_code_gets_a_suggestion(self) -> None:
        self.assertIn("did you mean `unused-entry`?", self.get_error(2, "explain", "unused-entyr"))
