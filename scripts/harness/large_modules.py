"""Modules of one extreme shape each, at any size. Every one has a `main`, so its result can be checked."""
from collections.abc import Callable, Iterator
from dataclasses import dataclass

Lines = Iterator[str]

PREAMBLE = """target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
@seed = global i32 3
@sink = global i32 0
define i32 @main() {
  %x = load volatile i32, ptr @seed
  %result = call i32 @work(i32 %x)
  ret i32 %result
}
"""
WORK = "define i32 @work(i32 %v0) {\nentry:"
MIXERS = ("add", "xor", "mul", "sub")


def mix(index: int) -> str:
    """Computes %v(index + 1) from two earlier values."""
    return f"  %v{index + 1} = {MIXERS[index % 4]} i32 %v{index}, %v{max(0, index - 1 - index % 5)}"


def one_block(size: int) -> Lines:
    yield WORK
    for index in range(size):
        yield f"  %v{index + 1} = load volatile i32, ptr @seed" if index % 50 == 1 else mix(index)
    yield f"  ret i32 %v{size}\n}}"


def block_chain(size: int) -> Lines:
    yield WORK
    for index in range(size):
        yield f"  br label %b{index}\nb{index}:\n{mix(index)}\n  store volatile i32 %v{index + 1}, ptr @sink"
    yield f"  ret i32 %v{size}\n}}"


def diamonds(size: int) -> Lines:
    yield f"{WORK}\n  %x = alloca i32\n  store i32 %v0, ptr %x"
    for index in range(size // 3):
        yield f"""  %a{index} = load i32, ptr %x
  %c{index} = icmp slt i32 %a{index}, {index}
  br i1 %c{index}, label %then{index}, label %else{index}
then{index}:
  %t{index} = mul i32 %a{index}, 3
  store i32 %t{index}, ptr %x
  store volatile i32 %t{index}, ptr @sink
  br label %join{index}
else{index}:
  %s{index} = load i32, ptr @seed
  %e{index} = sub i32 %a{index}, %s{index}
  store i32 %e{index}, ptr %x
  br label %join{index}
join{index}:"""
    yield "  %result = load i32, ptr %x\n  ret i32 %result\n}"


def live_allocas(size: int) -> Lines:
    """All are set at the start and read at the end. In between, each is set again under a branch of its own."""
    yield WORK
    yield from (f"  %x{index} = alloca i32\n  store i32 {index}, ptr %x{index}" for index in range(size))
    for index in range(size):
        yield f"""  %s{index} = load volatile i32, ptr @seed
  %c{index} = icmp sgt i32 %s{index}, {index % 7}
  br i1 %c{index}, label %then{index}, label %join{index}
then{index}:
  store i32 %s{index}, ptr %x{index}
  store volatile i32 {index}, ptr @sink
  br label %join{index}
join{index}:"""
    yield from (f"  %l{index} = load i32, ptr %x{index}\n  %v{index + 1} = add i32 %v{index}, %l{index}" for index in range(size))
    yield f"  ret i32 %v{size}\n}}"


def nested_loops(size: int) -> Lines:
    yield f"{WORK}\n  %rounds = sub i32 %v0, 2"
    yield from (f"  %i{index} = alloca i32" for index in range(size))
    for index in range(size):
        yield f"""  store i32 0, ptr %i{index}
  br label %test{index}
test{index}:
  %a{index} = load i32, ptr %i{index}
  %c{index} = icmp slt i32 %a{index}, %rounds
  br i1 %c{index}, label %body{index}, label %done{index}
body{index}:"""
    for index in reversed(range(size)):
        yield f"""  %old{index} = load i32, ptr @sink
  %new{index} = add i32 %old{index}, %v0
  store i32 %new{index}, ptr @sink
  %next{index} = add nsw i32 %a{index}, 1
  store i32 %next{index}, ptr %i{index}
  br label %test{index}
done{index}:"""
    yield "  %result = load i32, ptr @sink\n  ret i32 %result\n}"


def switch(size: int) -> Lines:
    yield f"{WORK}\n  %x = alloca i32\n  store i32 0, ptr %x\n  switch i32 %v0, label %done ["
    yield from (f"    i32 {3 * index}, label %case{index}" for index in range(size))
    yield "  ]"
    for index in range(size):
        effect = f"  store volatile i32 {index}, ptr @sink\n" if index % 3 == 0 else ""
        yield f"case{index}:\n{effect}  store i32 {index * 7 % 1000}, ptr %x\n  br label %done"
    yield "done:\n  %result = load i32, ptr %x\n  ret i32 %result\n}"


def link(index: int, callee: str) -> str:
    return f"""define internal i32 @f{index}(i32 %n) {{
  %stops = icmp sgt i32 %n, 200000
  br i1 %stops, label %stop, label %go
go:
  %next = add i32 %n, {1 + index % 3}
  %result = call i32 @{callee}(i32 %next)
  %mixed = xor i32 %result, {index}
  ret i32 %mixed
stop:
  ret i32 %n
}}"""


CALL_FIRST = f"{WORK}\n  %result = call i32 @f0(i32 %v0)\n  ret i32 %result\n}}"


def call_chain(size: int) -> Lines:
    yield CALL_FIRST
    yield from (link(index, f"f{index + 1}") for index in range(size))
    yield f"define internal i32 @f{size}(i32 %n) {{\n  ret i32 %n\n}}"


def call_cycle(size: int) -> Lines:
    yield CALL_FIRST
    yield from (link(index, f"f{(index + 1) % size}") for index in range(size))


def call_tree(size: int) -> Lines:
    """Each function calls the next twice. Only the first levels ever run."""
    yield CALL_FIRST
    for index in range(size):
        yield f"""define internal i32 @f{index}(i32 %n) {{
  %stops = icmp sgt i32 %n, 12
  br i1 %stops, label %stop, label %go
go:
  %next = add i32 %n, 1
  %left = call i32 @f{index + 1}(i32 %next)
  store volatile i32 %left, ptr @sink
  %right = call i32 @f{index + 1}(i32 %next)
  %sum = add i32 %left, %right
  ret i32 %sum
stop:
  ret i32 %n
}}"""
    yield f"define internal i32 @f{size}(i32 %n) {{\n  ret i32 %n\n}}"


def read_element(size: int, array: str) -> str:
    return f"  %at = getelementptr inbounds [{size} x i32], ptr {array}, i32 0, i32 %v0\n  %result = load i32, ptr %at\n  ret i32 %result\n}}"


def stores(size: int) -> Lines:
    yield f"{WORK}\n  %array = alloca [{size} x i32]"
    for index in range(size):
        yield f"  %p{index} = getelementptr inbounds [{size} x i32], ptr %array, i32 0, i32 {index}"
        yield f"  store i32 {'%v0' if index % 9 == 8 else index * 5}, ptr %p{index}"
    yield read_element(size, "%array")


def initializer(size: int) -> Lines:
    yield f"@table = internal global [{size} x i32] [{', '.join(f'i32 {index * 7919 % 1000003}' for index in range(size))}]"
    yield f"{WORK}\n{read_element(size, '@table')}"


def phis(size: int) -> Lines:
    """Half merge constants, into which their one user folds. Half merge two sums, of which one would do."""
    yield f"{WORK}\n  %small = icmp slt i32 %v0, 5\n  br i1 %small, label %left, label %right"
    for side in ("left", "right"):
        yield f"{side}:\n  %{side}Seed = load volatile i32, ptr @seed"
        yield from (f"  %{side}{index} = add i32 %{side}Seed, {index}" for index in range(1, size, 2))
        yield "  br label %join"
    yield "join:"
    for index in range(size):
        left, right = (f"%left{index}", f"%right{index}") if index % 2 else (str(index), str(7 * index + 1))
        yield f"  %p{index} = phi i32 [ {left}, %left ], [ {right}, %right ]"
    for index in range(size):
        yield f"  %m{index} = mul i32 %p{index}, 3\n  %v{index + 1} = xor i32 %v{index}, %m{index}"
    yield f"  ret i32 %v{size}\n}}"


def globals_and_assembly(size: int) -> Lines:
    """The assembly names every other global."""
    yield from (f'module asm ".set alias{index}, g{index - index % 2}"' for index in range(size))
    yield from (f"@g{index} = internal global i32 {index + 5}" for index in range(size))
    yield f"{WORK}\n  %result = load i32, ptr @g0\n  ret i32 %result\n}}"


def pointer_parameters(size: int) -> Lines:
    """Each is given a variable of its own."""
    yield f"define internal i32 @f({', '.join(f'ptr %p{index}' for index in range(size))}) {{\n  %v0 = load volatile i32, ptr %p0"
    for index in range(size):
        yield f"  %l{index} = load i32, ptr %p{index}\n  %v{index + 1} = add i32 %v{index}, %l{index}"
        if index % 2:
            yield f"  store i32 %v{index}, ptr %p{index}"
    yield f"  ret i32 %v{size}\n}}\n{WORK}"
    yield from (f"  %x{index} = alloca i32\n  store i32 {index}, ptr %x{index}" for index in range(size))
    yield f"  %result = call i32 @f({', '.join(f'ptr %x{index}' for index in range(size))})\n  ret i32 %result\n}}"


def invokes(size: int) -> Lines:
    """They share one handler, whose phis tell them apart. Nothing is thrown."""
    yield """declare i32 @__gxx_personality_v0(...)
declare void @fail()
define internal i32 @step(i32 %n) alwaysinline {
  %fails = icmp slt i32 %n, 0
  br i1 %fails, label %throw, label %go
throw:
  call void @fail()
  call void @fail()
  unreachable
go:
  %next = add i32 %n, 1
  ret i32 %next
}
define i32 @work(i32 %v0) personality ptr @__gxx_personality_v0 {
b0:"""
    for index in range(size):
        yield f"  %v{index + 1} = invoke i32 @step(i32 %v{index}) to label %b{index + 1} unwind label %handler\nb{index + 1}:"
    yield f"  ret i32 %v{size}\nhandler:"
    yield f"  %where = phi i32 {', '.join(f'[ {index}, %b{index} ]' for index in range(size))}"
    yield f"  %last = phi i32 {', '.join(f'[ %v{index}, %b{index} ]' for index in range(size))}"
    yield "  %exception = landingpad { ptr, i32 } catch ptr null\n  %result = add i32 %where, %last\n  ret i32 %result\n}"


def ordinary_function(index: int) -> str:
    return f"""define i32 @f{index}(i32 %n) {{
entry:
  %i = alloca i32, align 4
  %total = alloca i32, align 4
  store i32 0, ptr %i, align 4
  store i32 {index}, ptr %total, align 4
  br label %test
test:
  %counter = load i32, ptr %i, align 4
  %goesOn = icmp slt i32 %counter, %n
  br i1 %goesOn, label %body, label %done
body:
  %v0 = load i32, ptr %total, align 4
  %v1 = load volatile i32, ptr @seed, align 4
{chr(10).join(mix(step) for step in range(1, 30))}
  store i32 %v30, ptr %total, align 4
  %next = add nsw i32 %counter, 1
  store i32 %next, ptr %i, align 4
  br label %test
done:
  %result = load i32, ptr %total, align 4
  ret i32 %result
}}"""


def many_bytes(size: int) -> Lines:
    yield CALL_FIRST
    yield from map(ordinary_function, range(1 + size // len(ordinary_function(0))))


@dataclass(frozen=True)
class Shape:
    name: str
    size: int  # The largest that the benchmark tries.
    lines: Callable[[int], Lines]
    passes: str = "default<O2>"  # Others are named where a whole level would undo the shape before they met it.

    def text(self, size: int) -> str:
        return PREAMBLE + "\n".join(self.lines(size)) + "\n"


SHAPES = [
    Shape("instructions in one block", 200_000, one_block),
    Shape("blocks in a chain", 100_000, block_chain),
    Shape("blocks as diamonds", 100_000, diamonds),
    Shape("allocas live across branches", 20_000, live_allocas),
    Shape("nested loops", 1_000, nested_loops),
    Shape("cases of a switch", 50_000, switch),
    Shape("functions in a call chain", 50_000, call_chain),
    Shape("functions in one cycle", 50_000, call_cycle),
    Shape("levels of a call tree", 2_000, call_tree),
    Shape("stores to one array", 100_000, stores),
    Shape("elements of an initializer", 1_000_000, initializer),
    Shape("phis in one block", 40_000, phis, "instcombine"),
    Shape("globals and lines of assembly", 40_000, globals_and_assembly, "globaldce"),
    Shape("pointer parameters", 20_000, pointer_parameters, "function-attrs,infer-noalias"),
    Shape("invokes with one handler", 40_000, invokes, "inline"),
    Shape("bytes of ordinary functions", 100_000_000, many_bytes),
]
