"""growth.py LLVET WORKLOADS [WORD...]: CPU time and memory of each shape, or of those with every WORD in their
name or command, at a tenth of its size and at all of it. It fails if a cost outgrows the size."""
import sys
import tempfile
from pathlib import Path

from command_shapes import changed, editor_session
from measure import measure, peak_megabytes
from shapes import Shape, all_shapes

LLVET, WORKLOADS = sys.argv[1], Path(sys.argv[2])
STEP, MOST_GROWTH, MOST_TRIES = 10, 15, 3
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


def seconds(command: list[str], shape: Shape) -> float:
    run = measure(["timeout", "60", *command])
    if run.status in ((0, 1) if shape.status is None else (shape.status,)):
        return run.cpu
    print(f"{command} exits with {run.status}")
    return float("inf")


def best_times(commands: list[list[str]], shape: Shape) -> tuple[float, float]:
    """Other work on the machine can only add time, so a pair that grows too much is measured again."""
    before = after = float("inf")
    for _ in range(MOST_TRIES):
        before, after = min(before, seconds(commands[0], shape)), min(after, seconds(commands[1], shape))
        if after <= MOST_GROWTH * max(before, LEAST_SECONDS):
            break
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
                commands = [command_for(words, path) for path in (small, large)]
                before, after = best_times(commands, shape)
                low, high = map(peak_megabytes, commands)
                growth = after / max(before, LEAST_SECONDS)
                is_steep = not growth <= MOST_GROWTH or high > MOST_GROWTH * low
                too_steep += is_steep
                print(f"{name:34}{words:28}{before:7.3f}{after:7.3f}{growth:7.1f}{low:6.0f}{high:6.0f}", *["too steep"] * is_steep, flush=True)
    return bool(too_steep)


if __name__ == "__main__":
    sys.exit(main())
