"""The body that is being written: its lines, and the values that dominate its end."""
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from constants import constant
from debug_info import Subprogram
from ir_types import PTR, Type, any_sized
from metadata import custom_attachment
from module import Module, commas


@dataclass
class Signature:
    name: str
    convention: str
    result: Type | None
    parameters: list[Type]
    is_variadic: bool

    def type(self) -> str:
        return f"{self.result or 'void'} ({commas(*map(str, self.parameters), '...' if self.is_variadic else '')})"


class Body:
    def __init__(self, m: Module, own: Signature, callees: list[Signature], subprogram: Subprogram | None) -> None:
        self.m, self.own, self.callees, self.subprogram = m, own, callees, subprogram
        self.lines: list[str] = []
        self.values: list[tuple[Type, str]] = []
        self.block = ""
        self.personality = m.pick(["", "@__gxx_personality_v0", "@__CxxFrameHandler3"])
        self.funclet = ""  # the pad that the end of the body lies in
        self.probes = 0

    def start(self, block: str) -> None:
        self.block = block
        self.lines.append(f"{block.removeprefix('%')}:")

    def emit(self, text: str, *attachments: str) -> None:
        location = f"!dbg {self.subprogram.location()}" if self.subprogram else ""
        self.lines.append(self.m.pick(["  ", "  ", "\t", ""]) + commas(text, *attachments, location, custom_attachment(self.m)))

    def define(self, type: Type | None, text: str, *attachments: str, name: str = "") -> str:
        """Without a type, nothing uses the result by chance."""
        name = name or (self.m.name("%") if self.m.chance() else f"%{self.m.number()}")
        self.emit(f"{name} = {text}", *attachments)
        if type:
            self.values.append((type, name))
        return name

    def value(self, type: Type) -> str:
        names = [name for known, name in self.values if known == type]
        return self.m.pick(names) if names and self.m.chance(0.8) else constant(self.m, type, 1)

    def typed(self, type: Type) -> str:
        return f"{type} {self.value(type)}"

    def any_type(self) -> Type:
        """Often that of a value at hand, so that results get used."""
        return self.m.pick(self.values)[0] if self.values and self.m.chance(0.7) else any_sized(self.m)

    def perhaps_record(self) -> None:
        if self.subprogram and self.m.chance(0.2):
            self.lines.append("    " + self.subprogram.record(self.typed(self.any_type()), self.typed(PTR)))

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For blocks that not every path passes: what they define is forgotten afterwards."""
        count, funclet = len(self.values), self.funclet
        yield
        del self.values[count:]
        self.funclet = funclet
