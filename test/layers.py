"""Checks the layout that docs/architecture.md describes. Run it from the top of the project."""
import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

MAY_INCLUDE = {
    "ir": {"ir"},
    "lexer": {"lexer", "ir"},
    "parser": {"parser", "lexer", "ir"},
    "verify": {"verify", "ir"},
    "tools": {"tools", "verify", "parser", "lexer", "ir"},
}
SUFFIXES = (".c", ".h", ".y", ".re", ".def")
TEXTS = {path: path.read_text() for layer in MAY_INCLUDE for path in sorted(Path(layer).rglob("*"))
         if path.suffix in SUFFIXES}
# At the left margin: a result type and a name, and after the parameters a `;` or a body.
FUNCTION = re.compile(r"(?m)^(?!static|typedef)\w[\w *]*?(\w+)\([^;{}]*([;{])")


def included_by(path: Path) -> list[Path]:
    """Generated headers have no folder, and are left out."""
    return [Path(name) for name in re.findall(r'(?m)^#include "(.+/.+)"', TEXTS[path])]


def upward_includes() -> Iterator[str]:
    for path in TEXTS:
        for header in included_by(path):
            if header.parts[0] not in MAY_INCLUDE[path.parts[0]]:
                yield f"{path} includes {header}"


def upward_calls() -> Iterator[str]:
    """A function that one layer declares and a higher one defines is a way round the includes."""
    defined = {name: path for path, text in TEXTS.items() if path.suffix == ".c"
               for name, end in FUNCTION.findall(text) if end == "{"}
    for path, text in TEXTS.items():
        for name, end in FUNCTION.findall(text) if path.suffix != ".def" else ():
            if end == ";" and name in defined and defined[name].parts[0] not in MAY_INCLUDE[path.parts[0]]:
                yield f"{path} declares {name}, which {defined[name]} defines"


def circles() -> Iterator[str]:
    """A source and its header count as one. Not so in ir/, where module.h holds every kind of record
    and the source for each kind needs the module."""
    def unit(path: Path) -> Path:
        return path if path.parts[0] == "ir" or path.suffix == ".def" else path.with_suffix("")

    uses: dict[Path, set[Path]] = {}
    for path in TEXTS:
        uses.setdefault(unit(path), set()).update({unit(header) for header in included_by(path)} - {unit(path)})
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        yield "these include each other in a circle: " + ", ".join(map(str, error.args[1]))


def missing_summaries() -> Iterator[str]:
    for path, text in TEXTS.items():
        if not text.startswith("/*"):
            yield f"{path} does not open with its job"


def main() -> int:
    checks = (upward_includes, upward_calls, circles, missing_summaries)
    faults = [fault for check in checks for fault in check()]
    sys.stderr.writelines(f"{fault}\n" for fault in faults)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
