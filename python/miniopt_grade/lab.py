"""What a lab consists of."""
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Limits:
    """For a command together with all that it starts."""
    seconds: float
    memory_mib: int
    disk_mib: int
    processes: int


@dataclass(frozen=True)
class Requirements:
    no_scalar_allocas: bool = False
    opcodes: tuple[str, ...] = ()  # Empty allows all.
    forbidden_opcodes: tuple[str, ...] = ()
    filecheck: bool = False


@dataclass(frozen=True)
class Test:
    name: str
    source: Path
    inputs: tuple[Path, ...]
    arguments: tuple[str, ...]
    weight: float
    is_hidden: bool
    proves: bool
    limits: Limits
    requirements: Requirements
    checks: Path | None  # The file with its FileCheck lines.
    expected: tuple[Path, ...]  # The .out file of each input, for a test that has no IR to compare with.

    @property
    def has_requirements(self) -> bool:
        wanted = self.requirements
        return bool(wanted.no_scalar_allocas or wanted.opcodes or wanted.forbidden_opcodes or self.checks)


@dataclass(frozen=True)
class Judging:
    """How any IR is checked and measured."""
    llvm_version: int  # 0 takes whatever miniopt reads.
    verifier: str
    runtime: tuple[Path, ...]
    options: tuple[str, ...]
    counts_static: bool
    limits: Limits


@dataclass(frozen=True)
class Scoring:
    behaviour: float
    properties: float
    cost: float
    max_ratio: float
    total: float  # 0 leaves the sum of the weights.


@dataclass(frozen=True)
class Lab:
    name: str
    folder: Path
    build: str
    run: str
    frontend: str
    sandbox: tuple[str, ...]
    ignored: tuple[str, ...]
    reference: tuple[str, ...]  # As options of miniopt.
    build_limits: Limits
    judging: Judging
    scoring: Scoring
