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


def strictness(release: int) -> list[str]:
    return [STRICT] if release >= STRICT_SINCE else []


def verdict(release: int, text: bytes) -> Verdict:
    result = run([f"llvm-as-{release}", *strictness(release), "-disable-output"], text)
    message = result.stderr.decode(errors="replace")[:200]
    is_valid = result.returncode == 0 and STRIPPED not in result.stderr
    return Verdict(is_valid, result.returncode not in (0, 1), message)


def printed(release: int, text: bytes) -> bytes | None:
    """What opt writes when it does not merge debug types."""
    result = run([f"opt-{release}", "-S", *strictness(release), "-disable-debug-info-type-map"], without_summary(text))
    return None if result.returncode else without_summary(result.stdout)
