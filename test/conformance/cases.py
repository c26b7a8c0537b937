"""The modules of the test suite. As a program: cases.py DIR writes each to a file of its own."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

TEST = Path(__file__).resolve().parent.parent


def modules(folder: str) -> Iterator[tuple[Path, int, bytes]]:
    """Each module under test/FOLDER, with its file and its first line."""
    for path in sorted((TEST / folder).glob("*/*.ll")):
        line = 1
        for text in re.split(rb"(?m)^(?=; ----)", path.read_bytes()):
            yield path, line, text
            line += text.count(b"\n")


if __name__ == "__main__":
    out = Path(sys.argv[1])
    out.mkdir(parents=True, exist_ok=True)
    for number, (_, _, module) in enumerate([*modules("parser"), *modules("verify"), *modules("ir/print")]):
        (out / f"{number}.ll").write_bytes(re.sub(rb" ; (error|warning)\[.*", b"", module))
