"""Compares llvet with one release of LLVM on every .ll file of a folder, and fails if they differ on
more files than are allowed. Where LLVM runs, it must also read llvet's print of each file that both
accept ("readings").

A folder that holds LLVM's recorded answers needs no LLVM. They are in expected.tsv for release 22
and expected-N.tsv for another, a line for each file: its path, `valid` or the kind of error, and the
first 16 hex digits of the SHA-256 of its print, or `-`."""
import argparse
import hashlib
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path
from typing import NamedTuple

import llvm

DEFAULT_RELEASE = 22
NO_PRINT = "-"
MOST_LISTED = 20


class Answer(NamedTuple):
    is_valid: bool
    digest: str


def digest(printed: bytes) -> str:
    return hashlib.sha256(llvm.without_summary(printed)).hexdigest()[:16]


def recorded_answers(folder: Path, release: int) -> dict[Path, Answer | None]:
    """None for a file that has an answer file above it but no line there, as when LLVM crashed."""
    name = "expected.tsv" if release == DEFAULT_RELEASE else f"expected-{release}.tsv"
    answers: dict[Path, Answer | None] = {}
    for table in sorted(folder.rglob(name)):
        answers |= dict.fromkeys(table.parent.rglob("*.ll"))
        for line in table.read_text().splitlines():
            path, verdict, wanted, *_ = line.split("\t")
            answers[table.parent / path] = Answer(verdict == "valid", wanted)
    return answers


def live_answer(text: bytes, release: int) -> Answer | None:
    verdict = llvm.verdict(release, text)
    if verdict.has_crashed:
        return None
    printed = llvm.printed(release, text) if verdict.is_valid else None
    return Answer(verdict.is_valid, digest(printed) if printed else NO_PRINT)


def compare(llvet: str, text: bytes, answer: Answer, release: int, has_llvm: bool) -> dict[str, bool]:
    """Whether the two agree, for each measure that the file has."""
    status = llvm.run([llvet, "check", "--no-config", f"--llvm={release}", "-"], text).returncode
    agrees = {"verdicts": status == (0 if answer.is_valid else 1)}
    is_read_back = has_llvm and answer.is_valid and status == 0
    if answer.digest == NO_PRINT and not is_read_back:
        return agrees
    printed = llvm.run([llvet, "print", "--no-config", f"--llvm={release}", "-"], text).stdout
    if answer.digest != NO_PRINT:
        agrees["prints"] = digest(printed) == answer.digest
    if is_read_back:
        agrees["readings"] = bool(printed) and llvm.verdict(release, printed).is_valid
    return agrees


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("llvet")
    parser.add_argument("release", type=int)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--wrong-verdicts", type=int, default=0, help="how many are allowed")
    parser.add_argument("--wrong-prints", type=int, default=0, help="how many are allowed")
    given = parser.parse_args()
    paths = sorted(path for path in given.folder.rglob("*.ll") if path.is_file())
    if not paths:
        parser.error(f"{given.folder} holds no .ll file")
    recorded = recorded_answers(given.folder, given.release)

    def judge(path: Path) -> dict[str, bool]:
        text = path.read_bytes()
        answer = recorded[path] if path in recorded else live_answer(text, given.release)
        return compare(given.llvet, text, answer, given.release, path not in recorded) if answer else {}

    total: Counter[str] = Counter()
    wrong: Counter[str] = Counter()
    with ThreadPoolExecutor(cpu_count()) as pool:
        for path, agrees in zip(paths, pool.map(judge, paths)):
            for measure, is_same in agrees.items():
                total[measure] += 1
                wrong[measure] += not is_same
                if not is_same and wrong[measure] <= MOST_LISTED:
                    print(f"{path}: the {measure} differ")
    print(f"LLVM {given.release}:", ", ".join(f"{total[m] - wrong[m]} of {total[m]} {m} agree" for m in total))
    return bool(wrong["readings"]) or wrong["verdicts"] > given.wrong_verdicts or wrong["prints"] > given.wrong_prints


if __name__ == "__main__":
    sys.exit(main())
