"""growth.py LLVET WORKLOADS [WORD...]: CPU time and memory of each shape, or of those with every WORD in their
name or command, at a tenth of its size and at all of it. It fails if a cost outgrows the size."""
import math
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from command_shapes import changed, editor_session
from measure import measure
from shapes import Shape, all_shapes

LLVET, WORKLOADS = sys.argv[1], Path(sys.argv[2])
STEP, MOST_GROWTH, MOST_TRIES, MOST_SECONDS = 10, 15, 5, 30
# A shorter time is mostly the start of the process, and the noise of the clock.
LEAST_SECONDS = 0.005


def write_inputs(path: Path, text: str) -> None:
    path.write_text(text)
    path.with_suffix(".changed").write_text(changed(text))


def command_for(words: str, path: Path) -> list[str]:
    if words == "server":
        path.with_suffix(".session").write_text(editor_session(path.read_text()))
        return ["sh", "-c", 'exec "$0" server <"$1"', LLVET, str(path.with_suffix(".session"))]
    return [LLVET, *(str(path.with_suffix(".changed")) if word == "CHANGED" else word for word in words.split()), str(path)]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(command: list[str], shape: Shape) -> Cost:
    """The limit is on CPU time, which load does not stretch. GNU time gives the peak, since a child of this process would inherit ours."""
    with tempfile.NamedTemporaryFile("r") as report:
        run = measure(["prlimit", f"--cpu={MOST_SECONDS}", "time", "-qf", "%M", "-o", report.name, *command])
        megabytes = int(report.read()) / 1024
    if run.status in ((0, 1) if shape.status is None else (shape.status,)):
        return Cost(run.cpu, megabytes)
    print(f"{command} exits with {run.status}")
    return Cost(float("inf"), megabytes)


def growth_of(before: Cost, after: Cost) -> float:
    return after.seconds / max(before.seconds, LEAST_SECONDS)


def least_costs(commands: list[list[str]], shape: Shape) -> tuple[Cost, Cost]:
    """Other work on the machine can only add time, so a pair that grows too much is measured again, unless it is far past the limit."""
    before, after = (cost_of(command, shape) for command in commands)
    for _ in range(MOST_TRIES - 1):
        if MOST_GROWTH < growth_of(before, after) < 3 * MOST_GROWTH:
            before, after = min(before, cost_of(commands[0], shape)), min(after, cost_of(commands[1], shape))
    return before, after


def main() -> int:
    too_steep = 0
    print(f"{'':62}{'seconds':>14}{'times':>7}{'MB':>12}")
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.ll"), Path(folder, "large.ll")
        for name, shape in all_shapes(WORKLOADS).items():
            chosen = [words for words in shape.commands if all(word in f"{name} {words}" for word in sys.argv[3:])]
            if chosen:
                write_inputs(small, shape.write(shape.size // STEP))
                write_inputs(large, shape.write(shape.size))
            for words in chosen:
                before, after = least_costs([command_for(words, path) for path in (small, large)], shape)
                growth = growth_of(before, after)
                is_steep = not growth <= MOST_GROWTH or math.isinf(before.seconds) or after.megabytes > MOST_GROWTH * before.megabytes
                too_steep += is_steep
                print(f"{name:34}{words:28}{before.seconds:7.3f}{after.seconds:7.3f}{growth:7.1f}{before.megabytes:6.0f}{after.megabytes:6.0f}",
                      *["too steep"] * is_steep, flush=True)
    return bool(too_steep)


if __name__ == "__main__":
    sys.exit(main())
