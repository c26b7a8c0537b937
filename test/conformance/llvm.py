"""Asks one release of LLVM for its verdict and its print."""
import re
import subprocess
from typing import NamedTuple

# By default LLVM strips broken debug info, where llvet reports it.
STRICT = "-disable-auto-upgrade-debug-info"
# Before this release there is no such option, and only a warning tells of the stripping.
STRICT_SINCE = 17
STRIPPED = b"ignoring invalid debug info"
TIMEOUT_SECONDS = 120
TIMED_OUT = 124


def run(command: list[str], text: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(command, input=text, capture_output=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, TIMED_OUT, b"", b"timed out")


def without_summary(text: bytes) -> bytes:
    """opt prints no summary entries, and cannot read every kind."""
    return re.sub(rb"(?m)^\^\d+ = .*\n", b"", text).rstrip(b"\n") + b"\n"


class Verdict(NamedTuple):
    is_valid: bool
    has_crashed: bool
    message: str


def verdict(release: int, text: bytes) -> Verdict:
    strict = [STRICT] if release >= STRICT_SINCE else []
    result = run([f"llvm-as-{release}", *strict, "-disable-output"], text)
    message = result.stderr.decode(errors="replace")[:200]
    is_valid = result.returncode == 0 and STRIPPED not in result.stderr
    return Verdict(is_valid, result.returncode not in (0, 1), message)


def printed(release: int, text: bytes) -> bytes | None:
    """What opt writes when it neither merges debug types nor guesses a data layout."""
    has_layout = re.search(rb'(?m)^\s*target\s+datalayout\s*=\s*"[^"]', text)
    stand_in = [] if has_layout else ["-data-layout=e"]
    result = run([f"opt-{release}", "-S", STRICT, "-disable-debug-info-type-map", *stand_in], without_summary(text))
    if result.returncode:
        return None
    return without_summary(result.stdout if has_layout else result.stdout.replace(b'target datalayout = "e"\n', b"", 1))
