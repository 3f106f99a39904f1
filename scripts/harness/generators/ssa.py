"""Small functions in SSA form for `--prove`, with volatile and atomic accesses, aggregates, vectors, loops and attributes. They are
not run as programs, and so may have undefined behaviour for some arguments. Few addresses are used again and again, so that
passes find something to do."""
from collections.abc import Callable

from .common import Chooser

INTEGERS = ("i8", "i32", "i64")
VECTOR, PAIR, ARRAY = "<4 x i32>", "{ i32, i32 }", "[2 x i32]"
SIZES = {"i8": 1, "i32": 4, "i64": 8, "float": 4, VECTOR: 16, PAIR: 8, ARRAY: 8}
OBJECT_BYTES = 16
DEEPEST_NESTING = 2

PREAMBLE = """\
target datalayout = "e-m:e-i64:64-i128:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@shared = global [4 x i32] zeroinitializer, align 16
@table = constant [4 x i32] [i32 3, i32 -1, i32 0, i32 64], align 16

declare i32 @anything(ptr)
declare i32 @reads(ptr) nounwind willreturn memory(argmem: read)
declare i32 @writes(ptr captures(none)) nounwind willreturn memory(argmem: write)
declare i32 @may_not_return(ptr) memory(none)
"""


class FunctionWriter:
    def __init__(self, chooser: Chooser, callees: list[str]):
        self.chooser = chooser
        self.callees = callees
        self.lines: list[str] = []
        self.count = 0
        self.block = "entry"
        self.depth = 0
        # What dominates the place being written, as (type, name).
        self.values = [("i32", "%x"), ("i32", "%y")]
        self.objects = ["%p", "%q", "@shared"]

    def fresh(self, stem: str) -> str:
        self.count += 1
        return f"{stem}{self.count}"

    def emit(self, text: str) -> None:
        self.lines.append(f"  {text}")

    def define(self, kind: str, text: str) -> str:
        name = self.fresh("%v")
        self.emit(f"{name} = {text}")
        self.values.append((kind, name))
        return name

    def start(self, block: str) -> None:
        self.lines.append(f"{block}:")
        self.block = block

    def maybe(self, word: str, probability: float) -> str:
        return f" {word}" if self.chooser.chance(probability) else ""

    def constant(self, kind: str) -> str:
        if kind in INTEGERS:
            return str(self.chooser.choice([0, 1, 1, 2, 3, 4, 7, 8, -1, -2, 127, -128]))
        if kind == "float":
            return self.chooser.pick("0.0", "-0.0", "1.0", "2.0", "-1.5")
        if kind == VECTOR:
            return "<" + ", ".join(f"i32 {self.constant('i32')}" for _ in range(4)) + ">"
        return "zeroinitializer"

    def value(self, kind: str) -> str:
        known = [name for other, name in self.values if other == kind]
        return self.chooser.choice(known[-4:]) if known and self.chooser.chance(0.85) else self.constant(kind)

    def operand(self, kind: str) -> str:
        return self.value(kind) if self.chooser.chance(0.5) else self.constant(kind)

    def condition(self) -> str:
        predicate = self.chooser.pick("eq", "ne", "slt", "sge", "sgt", "ult", "ugt")
        return self.define("i1", f"icmp {predicate} i32 {self.value('i32')}, {self.operand('i32')}")

    def address(self, size: int, *constants: str) -> str:
        base = self.chooser.pick(*self.objects, *constants)
        offset = self.chooser.randrange(0, OBJECT_BYTES, size)
        if offset == 0 or self.chooser.chance(0.5):
            return base
        return self.define("ptr", f"getelementptr{self.maybe('inbounds', 0.7)} i8, ptr {base}, i64 {offset}")

    def arithmetic(self) -> None:
        kind = self.chooser.pick("i32", "i32", "i32", "i8", "i64", VECTOR)
        opcode = self.chooser.pick("add", "add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "sdiv", "urem")
        flags = self.maybe("nuw", 0.1) + self.maybe("nsw", 0.3) if opcode in ("add", "sub", "mul", "shl") else ""
        right = self.operand(kind)
        if opcode in ("shl", "lshr", "ashr", "sdiv", "urem") and self.chooser.chance(0.8):
            amount = self.chooser.randint(1, 7)
            right = f"splat (i32 {amount})" if kind == VECTOR else str(amount)
        self.define(kind, f"{opcode}{flags} {kind} {self.value(kind)}, {right}")

    def floating(self) -> None:
        left = self.define("float", f"sitofp i32 {self.value('i32')} to float") if self.chooser.chance(0.4) else self.value("float")
        result = self.define("float", f"{self.chooser.pick('fadd', 'fsub', 'fmul')}{self.maybe('nnan', 0.2)} float {left}, {self.constant('float')}")
        test = self.define("i1", f"fcmp {self.chooser.pick('olt', 'oeq', 'une', 'uge')} float {result}, {self.operand('float')}")
        self.define("i32", f"zext i1 {test} to i32")

    def conversion(self) -> None:
        source, target = self.chooser.sample(INTEGERS, 2)
        opcode = "trunc" if SIZES[source] > SIZES[target] else self.chooser.pick("sext", "zext")
        self.define(target, f"{opcode} {source} {self.value(source)} to {target}")

    def choice(self) -> None:
        left, right = self.value("i32"), self.operand("i32")
        if self.chooser.chance(0.6):
            self.define("i32", f"select i1 {self.condition()}, i32 {left}, i32 {right}")
        elif self.chooser.chance(0.7):
            self.define("i32", f"call i32 @llvm.{self.chooser.pick('smin', 'smax', 'umin', 'uadd.sat')}.i32(i32 {left}, i32 {right})")
        else:
            self.define("i32", f"freeze i32 {left}")

    def members(self) -> None:
        kind = self.chooser.pick(PAIR, ARRAY)
        whole = self.define(kind, f"insertvalue {kind} {self.value(kind)}, i32 {self.value('i32')}, {self.chooser.randrange(2)}")
        self.define("i32", f"extractvalue {kind} {whole}, {self.chooser.randrange(2)}")

    def lanes(self) -> None:
        vector = self.define(VECTOR, f"insertelement {VECTOR} {self.value(VECTOR)}, i32 {self.value('i32')}, i32 {self.chooser.randrange(4)}")
        if self.chooser.chance(0.5):
            mask = ", ".join(f"i32 {self.chooser.randrange(8)}" for _ in range(4))
            vector = self.define(VECTOR, f"shufflevector {VECTOR} {vector}, {VECTOR} {self.value(VECTOR)}, {VECTOR} <{mask}>")
        self.define("i32", f"extractelement {VECTOR} {vector}, i32 {self.chooser.randrange(4)}")

    def access(self) -> None:
        kind = self.chooser.pick("i32", "i32", "i32", "i32", *SIZES)
        tail = f"align {min(SIZES[kind], 4)}"
        volatile = self.maybe("volatile", 0.15)
        if self.chooser.chance(0.5):
            self.emit(f"store{volatile} {kind} {self.value(kind)}, ptr {self.address(SIZES[kind])}, {tail}")
            return
        loaded = self.define(kind, f"load{volatile} {kind}, ptr {self.address(SIZES[kind], '@table')}, {tail}")
        if kind in (PAIR, ARRAY):
            self.define("i32", f"extractvalue {kind} {loaded}, {self.chooser.randrange(2)}")
        elif kind == VECTOR:
            self.define("i32", f"extractelement {kind} {loaded}, i32 {self.chooser.randrange(4)}")

    def atomic(self) -> None:
        pick, place, value = self.chooser.pick, self.address(4), self.value("i32")
        form = pick("load", "load", "store", "store", "atomicrmw", "cmpxchg", "fence")
        if form == "load":
            self.define("i32", f"load atomic i32, ptr {place} {pick('unordered', 'monotonic', 'acquire', 'seq_cst')}, align 4")
        elif form == "store":
            self.emit(f"store atomic i32 {value}, ptr {place} {pick('unordered', 'monotonic', 'release', 'seq_cst')}, align 4")
        elif form == "atomicrmw":
            self.define("i32", f"atomicrmw {pick('add', 'xchg', 'or', 'max')} ptr {place}, i32 {value} {pick('monotonic', 'seq_cst')}")
        elif form == "cmpxchg":
            both = self.define("{ i32, i1 }", f"cmpxchg ptr {place}, i32 {self.operand('i32')}, i32 {value} seq_cst monotonic")
            self.define("i32", f"extractvalue {{ i32, i1 }} {both}, 0")
        else:
            self.emit(f"fence {pick('acquire', 'release', 'seq_cst')}")

    def transfer(self) -> None:
        size = self.chooser.choice([4, 8, 16])
        tail = f"i64 {size}, i1 {'true' if self.chooser.chance(0.1) else 'false'}"
        if self.chooser.chance(0.5):
            self.emit(f"call void @llvm.memset.p0.i64(ptr {self.address(size)}, i8 {self.operand('i8')}, {tail})")
        else:
            name = self.chooser.pick("memcpy", "memmove")
            self.emit(f"call void @llvm.{name}.p0.p0.i64(ptr {self.address(size)}, ptr {self.address(size, '@table')}, {tail})")

    def call(self) -> None:
        pick = self.chooser.pick
        if self.callees and self.chooser.chance(0.6):
            pointers = f"ptr {pick(*self.objects)}, ptr {pick(*self.objects)}"
            self.define("i32", f"call i32 @{pick(*self.callees)}(i32 {self.value('i32')}, i32 {self.operand('i32')}, {pointers})")
        else:
            self.define("i32", f"call i32 @{pick('anything', 'reads', 'writes', 'may_not_return')}(ptr {self.address(4)})")

    def nested(self) -> str:
        """Writes a few statements whose values then go out of scope, and returns one of those."""
        known = len(self.values)
        self.depth += 1
        self.statements(self.chooser.randint(1, 4))
        self.depth -= 1
        result = self.value("i32")
        del self.values[known:]
        return result

    def branch(self) -> None:
        then, otherwise, join = self.fresh("then"), self.fresh("else"), self.fresh("join")
        self.emit(f"br i1 {self.condition()}, label %{then}, label %{otherwise}")
        entries = []
        for arm in (then, otherwise):
            self.start(arm)
            result = self.nested() if arm == then or self.chooser.chance(0.5) else self.operand("i32")
            entries.append(f"[ {result}, %{self.block} ]")
            self.emit(f"br label %{join}")
        self.start(join)
        self.define("i32", f"phi i32 {', '.join(entries)}")

    def loop(self) -> None:
        header, body, done = self.fresh("loop"), self.fresh("body"), self.fresh("done")
        bound = self.define("i32", f"and i32 {self.value('i32')}, 3") if self.chooser.chance(0.7) else str(self.chooser.randint(0, 4))
        first, before = self.value("i32"), self.block
        self.emit(f"br label %{header}")
        self.start(header)
        counter = self.define("i32", f"phi i32 [ 0, %{before} ], [ %{header}.next, %{header}.latch ]")
        total = self.define("i32", f"phi i32 [ {first}, %{before} ], [ %{header}.total, %{header}.latch ]")
        self.emit(f"br i1 {self.define('i1', f'icmp slt i32 {counter}, {bound}')}, label %{body}, label %{done}")
        self.start(body)
        known = len(self.values)
        if self.chooser.chance(0.4):
            element = self.define("ptr", f"getelementptr inbounds i32, ptr {self.chooser.pick(*self.objects)}, i32 {counter}")
            self.emit(f"store i32 {self.operand('i32')}, ptr {element}, align 4")
        result = self.nested()
        del self.values[known:]
        self.emit(f"br label %{header}.latch")
        self.start(f"{header}.latch")
        self.emit(f"%{header}.total = add i32 {total}, {result}")
        self.emit(f"%{header}.next = add{self.maybe('nsw', 0.7)} i32 {counter}, 1")
        self.emit(f"br label %{header}")
        self.start(done)

    def statements(self, count: int) -> None:
        may_nest = int(self.depth < DEEPEST_NESTING)
        weights: dict[Callable[[], None], int] = {
            self.arithmetic: 10, self.floating: 1, self.conversion: 2, self.choice: 3, self.members: 1, self.lanes: 2, self.access: 16,
            self.atomic: 3, self.transfer: 3, self.call: 3, self.branch: 3 * may_nest, self.loop: 2 * may_nest}
        for statement in self.chooser.choices(list(weights), list(weights.values()), k=count):
            statement()

    def add_local(self) -> None:
        local = self.define("ptr", f"alloca {self.chooser.pick('[4 x i32]', VECTOR, '{ i64, i32, i32 }')}, align 16")
        self.objects += [local, local]
        if self.chooser.chance(0.9):
            self.emit(f"call void @llvm.memset.p0.i64(ptr {local}, i8 {self.constant('i8')}, i64 {OBJECT_BYTES}, i1 false)")

    def write(self, head: str, statements: int) -> str:
        maybe = self.maybe
        parameters = [f"i32{maybe('noundef', 0.7)} {name}" for name in ("%x", "%y")]
        parameters += [f"ptr{maybe('noalias', 0.2)}{maybe('noundef', 0.7)}{maybe(f'align 4 dereferenceable({OBJECT_BYTES})', 0.4)} {name}"
                       for name in ("%p", "%q")]
        for _ in range(self.chooser.randint(0, 2)):
            self.add_local()
        self.statements(statements)
        result = self.define("i32", f"xor i32 {self.value('i32')}, {self.value('i32')}")
        self.emit(f"ret i32 {result}")
        attributes = maybe("nounwind", 0.4) + maybe("mustprogress", 0.4)
        return "\n".join([f"define {head}({', '.join(parameters)}){attributes} {{", "entry:", *self.lines, "}", ""])


def ssa_module(seed: int) -> str:
    chooser = Chooser(seed)
    callees = ["helper"] if chooser.chance(0.2) else []
    helpers = [FunctionWriter(chooser, []).write(f"internal i32 @{name}", chooser.randint(2, 5)) for name in callees]
    return "\n".join([PREAMBLE, *helpers, FunctionWriter(chooser, callees).write("i32 @f", chooser.randint(4, 12))])
