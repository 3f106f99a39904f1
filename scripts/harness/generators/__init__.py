"""Writers of C programs that reach what Csmith's do not. Each takes a seed, and its program has no undefined behaviour
and one right output. `python3 -m harness.generators KIND SEED` prints one."""
from collections.abc import Callable
from dataclasses import dataclass

from ..loop_programs import loop_program
from .aggregates import aggregate_program
from .aliasing import aliasing_program
from .nests import nest_program
from .threads import thread_program
from .volatiles import volatile_program


@dataclass(frozen=True)
class Generator:
    write: Callable[[int], str]
    subject: str
    rounds_floats: bool = False  # Its output depends on how floats are rounded.
    llc_flags: tuple[str, ...] = ()


GENERATORS = {
    "loops": Generator(loop_program, "loop nests", rounds_floats=True),
    "nests": Generator(nest_program, "nests of loops over matrices", rounds_floats=True),
    "volatiles": Generator(volatile_program, "programs that log their volatile accesses"),
    "threads": Generator(thread_program, "programs with threads and signal handlers"),
    "aggregates": Generator(aggregate_program, "programs that pass structs and unions by value"),
    # llc's schedulers exchange two stores of different types, which C does not allow.
    "aliasing": Generator(aliasing_program, "programs that reuse memory, with restrict and short lifetimes", llc_flags=("-enable-tbaa=false",)),
}
