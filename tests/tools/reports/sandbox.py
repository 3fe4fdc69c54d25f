"""Runs the program that $RELIQUARY names in a temporary directory."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT_ROOT = Path(__file__).resolve().parents[3]
MODS = PROJECT_ROOT / "mods"


class Sandbox(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.create_directory()

    def create_directory(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.directory = Path(scratch.name).resolve()

    def write_file(self, path: str, text: str) -> None:
        file = self.directory / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")

    def run_program(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([os.environ["RELIQUARY"], *arguments], cwd=self.directory, timeout=60,
                              capture_output=True, encoding="utf-8", check=False)

    def get_output(self, *arguments: str) -> str:
        result = self.run_program(*arguments)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def get_error(self, status: int, *arguments: str) -> str:
        result = self.run_program(*arguments)
        self.assertEqual((result.returncode, result.stdout), (status, ""), result.stderr)
        return result.stderr
