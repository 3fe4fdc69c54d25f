"""Usage: check_syntax.py COMPILE_COMMANDS. Runs each compile command with -fsyntax-only."""
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def check_file(entry: dict[str, str]) -> bool:
    command = entry["command"] + " -fsyntax-only -w"
    return subprocess.run(command, shell=True, cwd=entry["directory"]).returncode == 0


def main() -> int:
    entries = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failure_count = list(pool.map(check_file, entries)).count(False)
    print(f"{len(entries) - failure_count} of {len(entries)} files compile on their own")
    return int(failure_count > 0 or not entries)


if __name__ == "__main__":
    sys.exit(main())
