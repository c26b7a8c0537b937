"""The module that is being written, and the dice that decide what goes into it."""
import random
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
LANGUAGE = Path(__file__).resolve().parents[2] / "ir" / "language"


@cache
def table(name: str) -> str:
    """One of the language's .def files. What is drawn from these grows with the language."""
    return (LANGUAGE / name).read_text()


def is_read(releases: str, release: int) -> bool:
    """Whether a table's column of releases, such as SINCE(20), holds one."""
    bounds = [int(number) for number in re.findall(r"\d+", releases)]
    if releases.startswith("SINCE"):
        return release >= bounds[0]
    if releases.startswith("UNTIL"):
        return release <= bounds[0]
    return bounds[0] <= release <= bounds[1] if bounds else releases == "ALWAYS"


@cache
def words(prefix: str, release: int) -> list[str]:
    """The spellings in words.def whose ids start with a prefix."""
    rows = re.findall(rf'(?m)^WORD\({prefix}\w*, [^"]*"([^"]+)", (.*)\)$', table("words.def"))
    return [spelling for spelling, releases in rows if is_read(releases, release)]


def join(*parts: str, by: str = " ") -> str:
    return by.join(part for part in parts if part)


def commas(*parts: str) -> str:
    return join(*parts, by=", ")


class Module:
    def __init__(self, seed: int, release: int, has_provenance: bool) -> None:
        self.dice = random.Random(seed)
        self.release = release
        self.has_provenance = has_provenance
        self.is_23 = release >= 23
        self.is_24 = release >= 24
        self.head: list[str] = []  # what must come first, in order
        self.entities: list[str] = []  # what may come in any order
        self.addresses: list[str] = []  # constants of type ptr
        self.named_lists: dict[str, list[str]] = {}
        self.last_number = -1

    def chance(self, probability: float = 0.5) -> bool:
        return self.dice.random() < probability

    def between(self, least: int, most: int) -> int:
        return self.dice.randint(least, most)

    def pick(self, choices: Sequence[T]) -> T:
        return self.dice.choice(choices)

    def word(self, choices: str) -> str:
        return self.pick(choices.split())

    def maybe(self, *choices: str, probability: float = 0.3) -> str:
        return self.pick(choices) if self.chance(probability) else ""

    def some(self, choices: Sequence[T], most: int, least: int = 0) -> list[T]:
        """Different ones, in any order."""
        return self.dice.sample(choices, min(self.between(least, most), len(choices)))

    def one_of(self, *makers: Callable[[], T]) -> T:
        return self.pick(makers)()

    def times(self, least: int, most: int) -> Iterator[int]:
        return iter(range(self.between(least, most)))

    def number(self) -> int:
        """Higher than any before, with gaps."""
        self.last_number += self.pick([1, 1, 1, 3])
        return self.last_number

    def string(self) -> str:
        pieces = ["a", "Z", "0", " ", ".", ";", "%", "\\22", "\\5C", "\\\\", "\\0A", "\\ff", "é"]
        return '"' + "".join(self.pick(pieces) for _ in self.times(1, 6)) + '"'

    def name(self, sigil: str) -> str:
        """A new one, which may need its quotes or have them for nothing."""
        spelling = self.pick(["v{}", "v{}", "a.b-{}", "$_{}", '"plain{}"', '"{}th"', '"a b{}"', '"\\01é{}"'])
        return sigil + spelling.format(self.number())

    def alignment(self) -> int:
        return 1 << self.pick([0, 1, 2, 3, 4, 12, 32])

    def node(self, text: str) -> str:
        """Defines a numbered node, in whose text SELF stands for that node."""
        name = f"!{self.number()}"
        self.entities.append(f"{name} = {text.replace('SELF', name)}")
        return name

    def list_under(self, name: str, node: str) -> str:
        self.named_lists.setdefault(name, []).append(node)
        return node

    def text(self) -> str:
        """The entities are shuffled, so that about half of all references lead forwards."""
        lists = [f"!{name} = !{{{commas(*nodes)}}}" for name, nodes in self.named_lists.items()]
        entities = self.entities + lists
        self.dice.shuffle(entities)
        return "".join(entity + self.pick(["\n", "\n\n", " ; note\n"]) for entity in self.head + entities)
