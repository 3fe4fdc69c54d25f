#!/usr/bin/env python3
"""Drives the program as a process, mostly on a pseudo-terminal: terminal_test.py PROGRAM"""
import json
import os
import pty
import resource
import select
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = str(Path(sys.argv.pop(1)).resolve())
TIMEOUT_SECONDS = 30


class TerminalTest(unittest.TestCase):
    def setUp(self) -> None:
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.mod = Path(directory.name) / "m"
        subprocess.run([PROGRAM, "new", str(self.mod)], check=True, stdout=subprocess.DEVNULL)

    def start_program(self, *arguments: str, **variables: str) -> None:
        self.terminal, child_fd = pty.openpty()
        self.unread = b""
        self.process = subprocess.Popen(
            [PROGRAM, *arguments], cwd=self.mod, stdin=child_fd, stdout=child_fd, stderr=child_fd,
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "", "LC_ALL": "C.UTF-8", **variables})
        for end in (child_fd, self.terminal):
            self.addCleanup(os.close, end)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)

    def read_until(self, text: str) -> str:
        """Returns the terminal output that precedes `text`."""
        while text.encode() not in self.unread:
            ready = select.select([self.terminal], [], [], TIMEOUT_SECONDS)[0]
            self.assertTrue(ready, f"no {text!r} in {self.unread!r}")
            self.unread += os.read(self.terminal, 4096)
        before, _, self.unread = self.unread.partition(text.encode())
        return before.decode()

    def send_keys(self, keys: str) -> None:
        self.read_until("> ")
        os.write(self.terminal, keys.encode())

    def test_no_color_disables_color(self) -> None:
        (self.mod / "bad.yaml").write_text("A: {is: Itme}\n")
        self.start_program("check")
        self.assertIn("\x1b[1;31merror", self.read_until("Found"))
        self.start_program("check", NO_COLOR="1")
        self.assertNotIn("\x1b", self.read_until("Found"))

    def test_watch_detects_created_changed_and_deleted_files(self) -> None:
        self.start_program("check", "--watch")
        self.assertIn("no problems", self.read_until("Watching"))
        (self.mod / "more.yaml").write_text("A: {is: Itme}\n")
        self.read_until("Itme")
        (self.mod / "more.yaml").write_text("A: {is: Item, icon: a.png}\n")
        self.read_until("missing-file")
        (self.mod / "more.yaml").unlink()
        self.read_until("no problems")

    def test_play_has_completion_and_history(self) -> None:
        self.start_program("play", "--record", "played.scenario")
        self.send_keys("spa\tzoë Col\tpl\t1\r")
        self.read_until("zoë: Collector of player 1")
        self.send_keys("give zoë\tGem\r")
        self.read_until("1/2 slots")
        self.send_keys("\x1b[A\r")
        self.read_until("2/2 slots")
        self.send_keys("quit\r")
        self.assertEqual(self.process.wait(TIMEOUT_SECONDS), 0)
        self.assertEqual((self.mod / "played.scenario").read_text(encoding="utf-8"),
                         "spawn zoë Collector player=1\n" + "give zoë Gem\n" * 2)

    def test_recording_survives_signals_and_a_closed_pipe(self) -> None:
        for number in (signal.SIGINT, signal.SIGKILL, signal.SIGPIPE):
            path = self.mod / f"{number.name}.scenario"
            with self.subTest(number.name), subprocess.Popen(
                    [PROGRAM, "play", "--record", path.name], cwd=self.mod, bufsize=0,
                    stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                    preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
                assert process.stdin and process.stdout
                process.stdin.write(b"spawn g Gem\n")
                self.assertEqual(process.stdout.readline(), b"> spawn g Gem\n")
                self.assertIn(b"g: 1 Gem", process.stdout.readline())
                if number == signal.SIGPIPE:
                    process.stdout.close()
                    process.stdin.write(b"look\n")
                else:
                    process.send_signal(number)
                self.assertNotEqual(process.wait(TIMEOUT_SECONDS), 0)
                self.assertEqual(path.read_text(), "spawn g Gem\n")

    def test_long_work_shows_progress(self) -> None:
        (self.mod / "long.scenario").write_text("spawn a Collector\ncheckpoint\n" * 100_000)
        self.start_program("test")
        self.read_until("Running a long scenario\r\x1b[K")

    def test_failed_write_leaves_file_unchanged(self) -> None:
        text = "A: {is: Old}\nB: {is: Item, aliases: [Old]}\n" + "# padding\n" * 1000
        (self.mod / "old.yaml").write_text(text)
        before = sorted(self.mod.iterdir())

        def limit_files() -> None:
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        done = subprocess.run([PROGRAM, "check", "--fix"], cwd=self.mod, capture_output=True,
                              preexec_fn=limit_files, restore_signals=False)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"cannot write `old.yaml`", done.stderr)
        self.assertEqual((self.mod / "old.yaml").read_text(), text)
        self.assertEqual(sorted(self.mod.iterdir()), before)

    def test_machine_formats_are_json(self) -> None:
        (self.mod / "bad.yaml").write_text('A: {is: Itme}\nB: {is: "\\e{"}\nB: {}\n')

        def run_check(output_format: str) -> bytes:
            return subprocess.run([PROGRAM, "check", "--format", output_format], cwd=self.mod,
                                  stdout=subprocess.PIPE).stdout

        lines = [each["line"] for each in json.loads(run_check("json"))["diagnostics"]]
        self.assertEqual(set(lines), {1, 2, 3})
        self.assertEqual(lines, [
            each["locations"][0]["physicalLocation"]["region"]["startLine"]
            for each in json.loads(run_check("sarif"))["runs"][0]["results"]])


if __name__ == "__main__":
    unittest.main()
