"""ratios.py LLVET WORKLOADS CHART: llvet beside LLVM 22, in turns, as ratios of medians."""
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from math import log10
from pathlib import Path
from statistics import geometric_mean, median

from measure import measure, peak_megabytes

LLVET, WORKLOADS, CHART = str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]), Path(sys.argv[3])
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


def write_small_files(folder: Path) -> None:
    for seed in range(1000):
        subprocess.run(["llvm-stress-22", f"-seed={seed}", "-size=30", "-o", folder / f"{seed}.ll"], check=True)


def draw(rows: list[Row]) -> str:
    """Bars on a logarithmic scale, each with a mark at its goal."""
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{30 * len(rows) + 40}" '
             'font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="white"/>',
             '<text x="10" y="20">Times better than LLVM 22 (log scale; the black mark is the goal)</text>']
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
    cpu, wall = timer("cpu"), timer("wall")
    rows: list[Row] = [
        (name, goal, [ratio(meter, [LLVET, *ours, file], [*theirs, file], rounds) for file in files])
        for name, goal, meter, ours, theirs, rounds in (
            ("check -j1, CPU time", 5, cpu, ["check", "-j1"], VERIFY, 7),
            ("check, two cores", 8, wall, ["check"], VERIFY, 7),
            ("print, two cores", 8, wall, ["print"], ["opt-22", "-S"], 5),
            ("check, peak memory", 3, peak_megabytes, ["check"], VERIFY, 1))]
    with tempfile.TemporaryDirectory() as folder:
        write_small_files(Path(folder))
        each = ["sh", "-c", f"ls {folder}/*.ll | xargs -P2 -n1 {' '.join(VERIFY)}"]
        rows += [("1,000 small files", 100, [ratio(wall, [LLVET, "check", folder], each, 3)]),
                 ("one small file", 10, [ratio(wall, [LLVET, f"{folder}/1.ll"], [*VERIFY, f"{folder}/1.ll"], 101)])]
    print(f"{'':22}{'goal':>5}{'mean':>7} ", *(Path(file).stem for file in files))
    for name, goal, ratios in rows:
        print(f"{name:22}{goal:5}{geometric_mean(ratios):7.1f} ", *(f"{each:.1f}" for each in ratios))
    CHART.write_text(draw(rows))


if __name__ == "__main__":
    main()
