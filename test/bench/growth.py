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


def write_inputs(shape: Shape, size: int, folder: Path) -> list[str]:
    """Returns the further operands of each command."""
    text = shape.write(size)
    (folder / "more").mkdir(parents=True)
    (folder / "input.ll").write_text(text)
    if any("CHANGED" in words for words in shape.commands):
        (folder / "changed.ll").write_text(shape.second(size) if shape.second else changed(text))
    return shape.operands(size, folder / "more") if shape.operands else []


def command_for(words: str, folder: Path, operands: list[str]) -> list[str]:
    """Empty if the command does not apply to this input."""
    path, made = folder / "input.ll", folder / "made"
    if words == "server":
        made.write_text(editor_session(path.read_text()))
    if words.startswith("server"):
        return ["sh", "-c", 'exec "$0" server <"$1"', LLVET, str(path if "SESSION" in words else made)]
    if "BITCODE" in words:
        is_made = measure([LLVET, "print", "--bitcode", "-o", str(made), str(path)]).status == 0
        return [LLVET, words.split()[0], str(made)] if is_made else []
    return [LLVET, *(str(folder / "changed.ll") if word == "CHANGED" else word for word in words.split()), *operands, str(path)]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(command: list[str], shape: Shape) -> Cost:
    """The limit is on CPU time, which load changes least. GNU time gives the peak, since a child of this process would inherit ours."""
    with tempfile.NamedTemporaryFile("r") as report:
        run = measure(["prlimit", f"--cpu={MOST_SECONDS}", "time", "-qf", "%M", "-o", report.name, *command])
        megabytes = int(report.read()) / 1024
    if run.status in ((0, 1) if shape.status is None else (shape.status,)):
        return Cost(run.cpu, megabytes)
    print(f"{command[:8]} exits with {run.status}")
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


def count_steep(name: str, shape: Shape, chosen: list[str], folder: Path) -> int:
    sizes = {folder / "small": shape.size // STEP, folder / "large": shape.size}
    operands = {place: write_inputs(shape, size, place) for place, size in sizes.items()}
    too_steep = 0
    for words in chosen:
        commands = [command_for(words, place, operands[place]) for place in sizes]
        if not all(commands):
            continue
        before, after = least_costs(commands, shape)
        growth = growth_of(before, after)
        is_steep = not growth <= MOST_GROWTH or math.isinf(before.seconds) or after.megabytes > MOST_GROWTH * before.megabytes
        too_steep += is_steep
        print(f"{name:34}{words:34}{before.seconds:7.3f}{after.seconds:7.3f}{growth:7.1f}{before.megabytes:6.0f}{after.megabytes:6.0f}",
              *["too steep"] * is_steep, flush=True)
    return too_steep


def main() -> int:
    too_steep = 0
    print(f"{'':68}{'seconds':>14}{'times':>7}{'MB':>12}")
    for name, shape in all_shapes(WORKLOADS).items():
        chosen = [words for words in shape.commands if all(word in f"{name} {words}" for word in sys.argv[3:])]
        if chosen:
            with tempfile.TemporaryDirectory() as folder:
                too_steep += count_steep(name, shape, chosen, Path(folder))
    print(f"{too_steep} too steep")
    return bool(too_steep)


if __name__ == "__main__":
    sys.exit(main())
