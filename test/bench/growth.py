"""growth.py LLVET WORKLOADS: time and memory of hard inputs at a tenth of their size and at all of it."""
import re
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from measure import measure, peak_megabytes

LLVET, WORKLOADS = sys.argv[1], Path(sys.argv[2])


def function(lines: Iterable[str]) -> str:
    return "define void @f(i1 %c, i32 %x, ptr %p) memory(argmem: readwrite) {\n" + "\n".join(lines) + "\n}\n"


def real_module(megabytes: int) -> str:
    """A workload, with its functions repeated under new names."""
    text = (WORKLOADS / "c-O3.ll").read_text()
    bodies = "".join(re.findall(r"(?ms)^define .*?^}\n", text))
    return text + "".join(re.sub(r"(?m)^(define .*?@)", rf"\1copy{i}.", bodies) for i in range((megabytes << 20) // len(bodies)))


def fan(count: int, phi: str) -> str:
    return function(["switch i32 %x, label %b0 [", *(f"i32 {i}, label %b{i}" for i in range(count)), "]",
                     *(f"b{i}: br label %end" for i in range(count)), "end:", phi, "ret void"])


CASES: dict[str, tuple[int, Callable[[int], str]]] = {
    "real module, 250 MB": (250, real_module),
    "chain of 300,000 blocks": (300_000, lambda n: function(
        [*(f"b{i}: %v{i} = add i32 {f'%v{i - 1}' if i else '%x'}, 1 br label %b{i + 1}" for i in range(n)), f"b{n}: ret void"])),
    "the same with back edges": (300_000, lambda n: function(
        ["br label %b0", *(f"b{i}: br i1 %c, label %b{i + 1}, label %b{i // 2}" for i in range(n)), f"b{n}: ret void"])),
    "switch of 300,000": (300_000, lambda n: fan(n, "")),
    "phi of 300,000": (300_000, lambda n: fan(
        n, "%q = phi ptr " + ", ".join(f"[ %p, %b{i} ]" for i in range(n)) + " store i8 0, ptr %q")),
    "metadata 300,000 deep": (300_000, lambda n: "!n = !{!0}\n" + "".join(
        f"!{i} = !{{!{i + 1}}}\n" for i in range(n)) + f"!{n} = !{{}}\n"),
    "100,000 doubling structs": (100_000, lambda n: "%s0 = type { i8 }\n" + "".join(
        f"%s{i + 1} = type {{ %s{i}, %s{i} }}\n" for i in range(n)) + f"@g = global %s{n} zeroinitializer\n"),
    "a million globals": (1_000_000, lambda n: "".join(f"@g{i} = global i32 {i}\n" for i in range(n))),
    "100,000 errors": (100_000, lambda n: function(
        [*(f"%v{i} = add i32 %w{i}, 1" if i % 2 else f"%v{i} = add i32 1 2" for i in range(n)), "ret void"])),
    "a line of 30 MB": (3_000_000, lambda n: f"@g = global [{n} x i32] [" + ", ".join(f"i32 {i % 9973}" for i in range(n)) + "]"),
}


def main() -> None:
    print(f"{'':28}{'check s':>16}{'print s':>16}{'check MB':>16}")
    with tempfile.NamedTemporaryFile("w", suffix=".ll") as file:
        for name, (size, generate) in CASES.items():
            figures = []
            for count in (size // 10, size):
                Path(file.name).write_text(generate(count))
                check = [LLVET, "check", "--max-errors=0", file.name]
                costs = [measure(check), measure([LLVET, "print", file.name])]
                if any(cost.status != ("errors" in name) for cost in costs):
                    sys.exit(f"{name}: unexpected exit status in {costs}")
                figures.append([costs[0].wall, costs[1].wall, peak_megabytes(check)])
            print(f"{name:28}" + "".join(f"{small:8.2f}{large:8.2f}" for small, large in zip(*figures)))


if __name__ == "__main__":
    main()
