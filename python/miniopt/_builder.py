from collections.abc import Iterable

from ._ir import Block, Instruction, Type, Value, handle_of, handles_of
from ._session import encode


class IRBuilder:
    """Makes instructions at `place`: the end of a block, or before an instruction."""

    def __init__(self, place: Block | Instruction):
        self.place = place

    @property
    def block(self) -> Block:
        """The one that gets the next instruction."""
        return self.place.block if isinstance(self.place, Instruction) else self.place

    def create(self, operation: str, *operands: Value, type: Type | None = None, name: str = "") -> Instruction:
        """Any instruction: create("add nsw", a, b), create("icmp slt", a, b), create("zext", a, type=i32)."""
        handle_of(self.place)
        instruction = self.place._make(Instruction, "build", encode(operation), handle_of(type), *handles_of(operands))
        if name and instruction.type.kind != "void":
            instruction.name = name
        return instruction

    def alloca(self, type: Type, name: str = "") -> Instruction:
        return self.create("alloca", type=type, name=name)

    def load(self, address: Value, type: Type | None = None, name: str = "") -> Instruction:
        """Without a type, this and `gep` take the one that the address holds."""
        return self.create("load", address, type=type, name=name)

    def gep(self, address: Value, indices: Iterable[Value], type: Type | None = None, name: str = "") -> Instruction:
        return self.create("getelementptr", address, *indices, type=type, name=name)

    def store(self, value: Value, address: Value) -> Instruction:
        return self.create("store", value, address)

    def call(self, callee: Value, arguments: Iterable[Value] = (), type: Type | None = None, name: str = "") -> Instruction:
        return self.create("call", callee, *arguments, type=type, name=name)

    def phi(self, type: Type, name: str = "") -> Instruction:
        """It joins the phis at the top of the block."""
        return self.create("phi", type=type, name=name)

    def br(self, destination: Block) -> Instruction:
        return self.create("br", destination)

    def cond_br(self, condition: Value, if_true: Block, if_false: Block) -> Instruction:
        return self.create("br", condition, if_true, if_false)

    def ret(self, value: Value | None = None) -> Instruction:
        return self.create("ret") if value is None else self.create("ret", value)
