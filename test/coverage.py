"""coverage.py BUILD: the share of lines that the tests ran, from gcov's counts in that build."""
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

LAYERS = ("ir", "lexer", "parser", "verify", "tools")
LEAST_OVERALL, LEAST_FOR_RULES = 95, 85
FOLDERS_OF_RULES = ("verify/", "parser/builders/", "ir/transform/upgrade/", "parser/resolve/", "ir/transform/", "ir/validate/", "ir/numbers/")


def lines_run(build: Path) -> dict[str, dict[int, bool]]:
    """For each source and header: which lines have code, and whether any object ran them."""
    notes = [str(path) for layer in LAYERS for path in (build / layer).rglob("*.gcno")
             if Path(path.relative_to(build)).with_suffix(".c").exists()]
    report = subprocess.run(["gcov", "--json-format", "--stdout", *notes], capture_output=True, text=True, check=True)
    files: dict[str, dict[int, bool]] = defaultdict(lambda: defaultdict(bool))
    for document in report.stdout.splitlines():
        for file in json.loads(document)["files"]:
            name = file["file"].removeprefix("./")
            for line in file["lines"] if name.startswith(LAYERS) else ():
                files[name][line["line_number"]] |= line["count"] > 0
    return files


def percent(lines: list[bool]) -> float:
    return 100 * sum(lines) / len(lines)


def main() -> int:
    files = lines_run(Path(sys.argv[1]))
    is_short = False
    for name, lines in sorted(files.items()):
        share = percent(list(lines.values()))
        if share < LEAST_OVERALL:
            has_too_few = share < LEAST_FOR_RULES and name.startswith(FOLDERS_OF_RULES)
            is_short |= has_too_few
            print(f"{share:6.1f}%  {name}" + f": a file of rules needs {LEAST_FOR_RULES}%" * has_too_few)
    everything = [has_run for lines in files.values() for has_run in lines.values()]
    print(f"{percent(everything):6.1f}%  of all {len(everything)} lines; the least is {LEAST_OVERALL}%")
    return is_short or percent(everything) < LEAST_OVERALL


if __name__ == "__main__":
    sys.exit(main())
