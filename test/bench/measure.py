"""Runs a command once, and says what it cost."""
import os
import re
import subprocess
import tempfile
import time
from typing import NamedTuple


class Cost(NamedTuple):
    wall: float
    cpu: float
    status: int
    page_faults: int


def measure(command: list[str]) -> Cost:
    quiet = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ, file_actions=quiet), 0)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, os.waitstatus_to_exitcode(status), usage.ru_minflt)


def wall_on_cores(command: list[str], count: int) -> float:
    """Runs the command on each of that many cores at once."""
    start = time.perf_counter()
    runs = [subprocess.Popen(["taskset", "-c", str(core), *command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            for core in sorted(os.sched_getaffinity(0))[:count]]
    for run in runs:
        run.wait()
    return time.perf_counter() - start


def instructions(command: list[str]) -> float:
    """Counted by Valgrind, so a loaded machine gives the same number. The kernel's are left out."""
    counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={os.devnull}"]
    report = subprocess.run([*counter, *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True).stderr
    return float(re.findall(r"I +refs: +([\d,]+)", report)[-1].replace(",", ""))


def peak_megabytes(command: list[str]) -> float:
    """Through GNU time, since a child of this process would inherit its peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        subprocess.run(["time", "-qf", "%M", "-o", report.name, *command],
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return int(report.read()) / 1024
