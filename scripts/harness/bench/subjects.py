"""The programs of a benchmark: single files, and whole programs that a small TOML file describes."""
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from ..process import StepFailed
from ..programs import SUFFIXES, Program, find_programs
from .frontends import OTHER_FRONTENDS

DESCRIPTION = "program.toml"


@dataclass(frozen=True)
class Subject:
    name: str
    sources: tuple[Path, ...]
    flags: tuple[str, ...]
    arguments: tuple[str, ...]
    stdin: Path | None
    folder: Path | None = None  # A whole program is compiled here, and runs in a copy.
    varying_output: str = ""  # A pattern for what differs from run to run, such as times.

    @property
    def family(self) -> str:
        """`fft1` and `fft2` are one family, as are `life-gun` and `life-block`, but not `h-1-01` and `h-2-01`."""
        if self.sources[0].suffix != ".sy":
            return self.name
        return re.sub(r"[-_]?\d+$|-[a-z]\w*$", "", Path(self.name).stem)

    @property
    def group(self) -> str:
        """The first folder in its name."""
        first, *rest = Path(self.name).parts
        return first if rest else ""

    @property
    def lacks_input(self) -> bool:
        source = self.sources[0]
        reads = source.suffix == ".sy" and re.search(r"\bget(int|ch|float|f?array)\b", source.read_text())
        return bool(reads) and not self.stdin


def words_in(path: Path) -> tuple[str, ...]:
    return tuple(path.read_text().split()) if path.is_file() else ()


def single_file(program: Program) -> Subject:
    flags = words_in(program.source.parent / "compile_flags.txt")
    return Subject(program.name, (program.source,), flags, words_in(program.source.with_suffix(".args")), program.stdin)


def whole_program(description: Path, root: Path) -> Subject:
    try:
        fields = tomllib.loads(description.read_text())
    except tomllib.TOMLDecodeError as error:
        raise StepFailed(f"{description}: {error}") from error
    folder = description.parent
    sources = [path for pattern in fields.get("sources", ["*.c", "*.cpp"]) for path in sorted(folder.glob(pattern))]
    if not sources:
        raise StepFailed(f"{description}: no file matches `sources`")
    name = folder.name if folder == root else str(folder.relative_to(root))
    stdin = folder / fields["input"] if "input" in fields else None
    return Subject(name, tuple(sources), tuple(fields.get("flags", [])), tuple(fields.get("arguments", [])), stdin, folder,
                   fields.get("varying-output", ""))


def find_subjects(root: Path) -> list[Subject]:
    """The described programs under a folder, or if there are none, its single files."""
    root = root.resolve()
    subjects = [whole_program(description, root) for description in sorted(root.rglob(DESCRIPTION))]
    if not subjects:
        subjects = [single_file(program) for program in find_programs(root, [*SUFFIXES, *OTHER_FRONTENDS])]
    return [subject for subject in subjects if not subject.lacks_input]
