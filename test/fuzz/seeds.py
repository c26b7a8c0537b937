"""seeds.py DIR: writes the fuzzers' first inputs, which are the modules of the tests without their expectations."""
import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "conformance"))
from cases import modules  # noqa: E402

out = Path(sys.argv[1])
out.mkdir(parents=True, exist_ok=True)
for stale in out.glob("*.ll"):
    stale.unlink()
for folder in "parser", "verify", "ir/print", "conversion":
    for path, line, text in modules(folder):
        text = re.sub(rb" ; (error|warning)\[.*", b"", text)
        text = re.sub(rb"(?m)^; from: ", b";--llvm=", text)
        # A mutation in a comment is wasted. Those that name a release or a command stay.
        text = re.sub(rb"(?m)^; (?!.*(--llvm=|RUN:)).*\n", b"", text)
        (out / f"{folder.replace('/', '-')}-{path.parent.name}-{path.stem}-{line}.ll").write_bytes(text)
