"""growth.py LLVET WORKLOADS [WORD]: CPU time and memory of each shape, or of those with WORD in their
name, at a tenth of its size and at all of it. It fails if a cost outgrows the size."""
import sys
import tempfile
from pathlib import Path

from measure import measure, peak_megabytes
from shapes import Shape, all_shapes

LLVET, WORKLOADS = sys.argv[1], Path(sys.argv[2])
STEP, MOST_GROWTH = 10, 15
# A shorter time is mostly the start of the process, and the noise of the clock.
LEAST_SECONDS = 0.005


def cost(command: list[str], shape: Shape) -> tuple[float, float]:
    runs = [measure(["timeout", "60", *command]) for _ in range(3)]
    if any(run.status != shape.status for run in runs):
        print(f"{command} exits with {runs[0].status}, expected {shape.status}")
        return float("inf"), 0
    return min(run.cpu for run in runs), peak_megabytes(command)


def main() -> int:
    too_steep = 0
    print(f"{'':62}{'seconds':>14}{'times':>7}{'MB':>12}")
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.ll"), Path(folder, "large.ll")
        for name, shape in all_shapes(WORKLOADS).items():
            if not all(word in name for word in sys.argv[3:]):
                continue
            small.write_text(shape.write(shape.size // STEP))
            large.write_text(shape.write(shape.size))
            for command in shape.commands:
                (before, low), (after, high) = (cost([LLVET, *command.split(), str(file)], shape) for file in (small, large))
                growth = after / max(before, LEAST_SECONDS)
                is_steep = not growth <= MOST_GROWTH or high > MOST_GROWTH * low
                too_steep += is_steep
                print(f"{name:34}{command:28}{before:7.3f}{after:7.3f}{growth:7.1f}{low:6.0f}{high:6.0f}", *["too steep"] * is_steep, flush=True)
    return bool(too_steep)


if __name__ == "__main__":
    sys.exit(main())
