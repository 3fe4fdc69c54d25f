#!/usr/bin/env python3
"""Runs the examples in Markdown pages: run_examples.py [--update] PROGRAM PAGE...

Each page is updated_page from top to bottom in a new directory that has a copy of `mods/`.

- A fenced block whose first line is `# some/path.yaml` (or .yml, .nyan, .scenario) is written
  there, that line included. If the path is a shipped file, the block must be a quotation of it.
- In a `console` block, each `$ ` command that starts with one of RUNNABLE is run by bash, and must
  print the lines below it. A line of `...` stands for any lines, and `$?` is the last exit status.

--update writes what the commands print into the page, where it differs.
"""
import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

PROJECT_ROOT = Path(__file__).resolve().parents[2]
RUNNABLE = ("reliquary ", "build/bin/reliquary ", "cat ", "echo ", "printf ", "mkdir ", "cp ")
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
FILE = re.compile(r"# (\w[\w./-]*\.(?:ya?ml|nyan|scenario))\n")
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)


def normalize_output(output: str) -> str:
    return "".join(line.rstrip() + "\n" for line in output.rstrip().splitlines())


def matches(expected: str, actual: str) -> bool:
    pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + "\n"
                      for line in normalize_output(expected).splitlines())
    return re.fullmatch(pattern, actual) is not None


def is_quotation(block: str, text: str) -> bool:
    block = textwrap.dedent(block)
    return any("\n" + textwrap.indent(block, " " * depth) in "\n" + text for depth in range(16))


class PageRunner:
    """Runs the examples of one page in order."""

    def __init__(self, program: Path, directory: Path) -> None:
        self.directory = directory
        self.errors: list[str] = []
        self.examples = 0
        self.status = 0
        shutil.copytree(PROJECT_ROOT / "mods", directory / "mods")
        (directory / "build/bin").mkdir(parents=True)
        (directory / "build/bin/reliquary").symlink_to(program)

    def run_block(self, match: re.Match[str]) -> str:
        language, body = match.groups()
        if file := FILE.match(body):
            self.write_file(file[1], body)
        elif language == "console":
            body = COMMAND.sub(self.run_command, body)
        return f"```{language}\n{body}```"

    def write_file(self, name: str, body: str) -> None:
        self.examples += 1
        if not name.startswith("mods/"):
            (self.directory / name).parent.mkdir(parents=True, exist_ok=True)
            (self.directory / name).write_text(body, encoding="utf-8")
        elif not ((PROJECT_ROOT / name).is_file()
                  and is_quotation(body.partition("\n")[2],
                                   (PROJECT_ROOT / name).read_text(encoding="utf-8"))):
            self.errors.append(f"{name} does not contain this:\n{body}")

    def run_command(self, match: re.Match[str]) -> str:
        command, expected = match.groups()
        if not command.startswith(RUNNABLE):
            return match[0]
        self.examples += 1
        result = subprocess.run(
            ["bash", "-c", f"(exit {self.status}); {command}"], cwd=self.directory, timeout=60,
            env={**os.environ, "PATH": f"{self.directory}/build/bin:{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            encoding="utf-8")
        self.status = result.returncode
        actual = normalize_output(result.stdout)
        if matches(expected, actual):
            return match[0]
        difference = difflib.unified_diff(
            expected.splitlines(True), actual.splitlines(True), "the page", "the output")
        self.errors.append(f"$ {command}\n{''.join(difference)}")
        return f"$ {command}\n{actual}"


def main(arguments: list[str]) -> int:
    update = "--update" in arguments
    paths = [Path(word).resolve() for word in arguments if word != "--update"]
    if len(paths) < 2:
        sys.exit(__doc__)
    examples = errors = 0
    for page in paths[1:]:
        with tempfile.TemporaryDirectory() as directory:
            runner = PageRunner(paths[0], Path(directory))
            updated_page = BLOCK.sub(runner.run_block, page.read_text(encoding="utf-8"))
        for error in runner.errors:
            print(f"{page.name}: {error}")
        if update:
            page.write_text(updated_page, encoding="utf-8")
        examples += runner.examples
        errors += len(runner.errors)
    print(f"{examples} examples, {errors} wrong")
    return int(errors > 0 or examples == 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
