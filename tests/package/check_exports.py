"""Compares a shared library's symbols with its headers: check_exports.py LIBRARY INCLUDE_DIR."""

import re
import subprocess
import sys
from pathlib import Path


def list_symbols(library: str, *options: str) -> set[str]:
    """Returns the demangled names, without parameters and ABI tags."""
    output = subprocess.check_output(
        ["nm", "--defined-only", "--demangle", "--format=just-symbols", *options, library],
        text=True)
    output = re.sub(r"\[abi:\w+\]|(typeinfo|typeinfo name|vtable) for ", "", output)
    return {line.partition("(")[0] for line in output.splitlines()}


def is_public(symbol: str, marked_names: set[str]) -> bool:
    """Returns whether the function `symbol` or its class is among `marked_names`."""
    return symbol.startswith(("rq_", "reliquary::")) and \
        not marked_names.isdisjoint(symbol.split("::")[-2:])


def main(library: str, include_directory: str) -> None:
    headers = "".join(path.read_text() for path in Path(include_directory).rglob("*.h*"))
    code = re.sub(r"//.*", "", headers)
    exported = list_symbols(library, "--dynamic")
    marked_names = set(re.findall(r"RELIQUARY_API [^(){};]*?([\w=]+)(?:\(| {)", code))
    internal = sorted(symbol for symbol in exported if not is_public(symbol, marked_names))

    # Functions that are declared at namespace scope and not defined there.
    declarations = re.findall(r"^([A-Za-z[][^(){};=\n]*?(\w+))\([^;]*?([;{])(?!})", code, re.M)
    exported_names = {symbol.rpartition("::")[2] for symbol in exported}
    missing = sorted(name for prefix, name, terminator in declarations if terminator == ";"
                     and ("RELIQUARY_API" not in prefix or name not in exported_names))
    if internal or missing or not declarations:
        sys.exit(f"exported but internal: {internal}\ndeclared but not exported: {missing}")
    print(f"{len(exported)} exported names, {len(declarations)} declarations")


if __name__ == "__main__":
    main(*sys.argv[1:])
