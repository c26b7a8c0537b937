"""ratios.py LLVET BASELINE WORKLOADS CHART: llvet beside LLVM, beside itself on one core, and beside
BASELINE, an earlier build of llvet. Two commands run in turns, and give the ratio of their medians."""
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from math import log10
from pathlib import Path
from statistics import geometric_mean, median

from measure import instructions, measure, peak_megabytes, wall_on_cores

LLVET, BASELINE = (str(Path(name).resolve()) for name in sys.argv[1:3])
WORKLOADS, CHART = Path(sys.argv[3]), Path(sys.argv[4])
VERIFY = [shutil.which("llvm-as-22") or "llvm-as-22", "-disable-output"]
Meter = Callable[[list[str]], float]
Row = tuple[str, float, list[float]]  # what is measured, the goal, and a ratio for each input


def timer(field: str) -> Meter:
    def meter(command: list[str]) -> float:
        cost = measure(command)
        if cost.status:
            sys.exit(f"{command} exits with {cost.status}")
        return float(getattr(cost, field))
    return meter


def ratio(meter: Meter, ours: list[str], theirs: list[str], rounds: int) -> float:
    pairs = [(meter(ours), meter(theirs)) for _ in range(rounds)]
    return median(pair[1] for pair in pairs) / median(pair[0] for pair in pairs)


def judge_of(file: str, tool: str, *options: str) -> list[str]:
    """LLVM 22, but 23 for a workload that only 23 reads."""
    return [f"{tool}-{23 if file.endswith('.23.ll') else 22}", *options, file]


def write_small_files(folder: Path) -> None:
    for seed in range(1000):
        subprocess.run(["llvm-stress-22", f"-seed={seed}", "-size=30", "-o", folder / f"{seed}.ll"], check=True)


def most_for_two_cores(file: str) -> float:
    """The gain from two separate runs at once, which two threads cannot beat on this machine."""
    command = [LLVET, "check", "-j1", file]
    pairs = [(wall_on_cores(command, 1), wall_on_cores(command, 2)) for _ in range(11)]
    return 2 * median(pair[0] for pair in pairs) / median(pair[1] for pair in pairs)


def bitcode_rows(files: list[str]) -> list[Row]:
    """Reading llvm-as's bitcode, and writing it, on one core."""
    checks, memories, writes = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        for file in files:
            bitcode = f"{folder}/{Path(file).name}.bc"
            assemble = judge_of(file, "llvm-as", "-o", bitcode)
            writes.append(ratio(timer("cpu"), [LLVET, "print", "-j1", "--bitcode", file, "-o", bitcode], assemble, 5))
            pair = [LLVET, "check", "-j1", bitcode], [*judge_of(file, "opt", "-passes=verify", "-disable-output")[:-1], bitcode]
            checks.append(ratio(timer("cpu"), *pair, 5))
            memories.append(ratio(peak_megabytes, *pair, 1))
    return [("check of bitcode", 4, checks), ("the same, peak memory", 2, memories), ("print --bitcode", 4, writes)]


def draw(rows: list[Row]) -> str:
    """Bars on a logarithmic scale, each with a mark at its goal."""
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{30 * len(rows) + 40}" '
             'font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="white"/>',
             '<text x="10" y="20">Times better than LLVM (log scale; the black mark is the goal)</text>']
    for place, (name, goal, ratios) in enumerate(rows):
        mean, y = geometric_mean(ratios), 35 + 30 * place
        width, mark = max(140 * log10(mean), 0), 260 + 140 * log10(goal)
        parts += [f'<text x="10" y="{y + 15}">{name}</text>',
                  f'<rect x="260" y="{y}" width="{width:.0f}" height="20" fill="#3b7dd8"/>',
                  f'<rect x="{mark:.0f}" y="{y - 3}" width="2" height="26"/>',
                  f'<text x="{max(260 + width, mark) + 8:.0f}" y="{y + 15}">{mean:.1f}x</text>']
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    files = [str(path) for path in sorted(WORKLOADS.glob("*.ll"))]
    cpu, wall, faults = timer("cpu"), timer("wall"), timer("page_faults")
    verify = ["llvm-as", "-disable-output"]
    rows: list[Row] = [
        (name, goal, [ratio(meter, [LLVET, *ours, file], judge_of(file, *theirs), rounds) for file in files])
        for name, goal, meter, ours, theirs, rounds in (
            ("check -j1, CPU time", 7.5, cpu, ["check", "-j1"], verify, 7),
            ("check, two cores", 12, wall, ["check"], verify, 7),
            ("print, two cores", 12, wall, ["print"], ["opt", "-S"], 5),
            ("check, peak memory", 4.5, peak_megabytes, ["check"], verify, 1))]
    rows += bitcode_rows(files)
    with tempfile.TemporaryDirectory() as folder:
        write_small_files(Path(folder))
        each = ["sh", "-c", f"ls {folder}/*.ll | xargs -P2 -n1 {' '.join(VERIFY)}"]
        rows += [("1,000 small files", 250, [ratio(wall, [LLVET, "check", folder], each, 3)]),
                 ("one small file", 10, [ratio(wall, [LLVET, f"{folder}/1.ll"], [*VERIFY, f"{folder}/1.ll"], 101)])]
    own_rows: list[Row] = [
        (name, goal, [ratio(meter, [*divisor, file], [*dividend, file], rounds) for file in files])
        for name, goal, meter, dividend, divisor, rounds in (
            ("two cores against -j1", 1.65, wall, [LLVET, "check", "-j1"], [LLVET, "check"], 11),
            ("instructions / baseline", 0.8, instructions, [LLVET, "check", "-j1"], [BASELINE, "check", "-j1"], 1),
            ("page faults / baseline", 1, faults, [LLVET, "check", "-j1"], [BASELINE, "check", "-j1"], 1),
            ("the same, two cores", 1, faults, [LLVET, "check"], [BASELINE, "check"], 3))]
    own_rows.insert(1, ("two -j1 runs at once", 2, [most_for_two_cores(file) for file in files]))
    print(f"{'':24}{'goal':>5}{'mean':>8} ", *(Path(file).stem for file in files))
    for name, goal, ratios in rows + own_rows:
        print(f"{name:24}{goal:5}{geometric_mean(ratios):8.3g} ", *(f"{each:.3g}" for each in ratios))
    CHART.write_text(draw(rows))


if __name__ == "__main__":
    main()
