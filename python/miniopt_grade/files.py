"""Naming, fingerprinting, writing and removing files."""
import contextlib
import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path


def short_names(paths: Sequence[Path]) -> list[str]:
    """Each absolute path without the folders that all of them are in."""
    shared = os.path.commonpath([path.parent for path in paths])
    return [str(path.relative_to(shared)) for path in paths]


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def walk(folder: Path, is_left_out: Callable[[Path], bool]) -> Iterator[Path]:
    """Files, links and folders, each folder before its contents. Links are not followed."""
    pending = [folder]
    while pending:
        for path in sorted(pending.pop().iterdir()):
            is_folder = path.is_dir() and not path.is_symlink()
            if is_left_out(path) or not (is_folder or path.is_symlink() or path.is_file()):
                continue
            yield path
            if is_folder:
                pending.append(path)


def _bytes_fingerprint(file: Path) -> str:
    digest = hashlib.sha256()
    with open(file, "rb") as stream:
        while block := stream.read(1 << 20):
            digest.update(block)
    return fingerprint(digest.hexdigest(), os.access(file, os.X_OK))


def content_fingerprint(path: Path, is_left_out: Callable[[Path], bool] = lambda _: False) -> str:
    if not path.is_dir():
        return _bytes_fingerprint(path)
    parts = []
    for inner in walk(path, is_left_out):
        parts.append(str(inner.relative_to(path)))
        if inner.is_symlink():
            parts.append(os.readlink(inner))
        elif inner.is_file():
            parts.append(_bytes_fingerprint(inner))
    return fingerprint(parts)


def remove_folder(folder: Path) -> None:
    try:
        shutil.rmtree(folder)
    except FileNotFoundError:
        pass
    except (OSError, RecursionError):
        # A submission has locked its folders, or nested them deeper than Python follows.
        subprocess.run(["sh", "-c", '[ -L "$0" ] || chmod -R u+rwX "$0"; rm -rf "$0"', folder], stderr=subprocess.DEVNULL)


def make_empty(folder: Path) -> None:
    remove_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)


@contextlib.contextmanager
def temporary_folder(parent: Path) -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(dir=parent))
    try:
        yield folder
    finally:
        remove_folder(folder)


def replace_file(path: Path, text: str) -> None:
    """An interruption leaves the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.new")
    unfinished.write_bytes(text.encode())
    unfinished.replace(path)
