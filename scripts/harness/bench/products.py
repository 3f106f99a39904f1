"""Files that tools make, named by all that went into them, so that a later run can use them again."""
import hashlib
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path


class Products:
    def __init__(self, folder: Path):
        self._folder = folder.resolve()
        self._folder.mkdir(parents=True, exist_ok=True)

    @contextmanager
    def temporary(self, suffix: str) -> Iterator[Path]:
        """A path in a folder of its own, since some tools leave other files beside their output."""
        with tempfile.TemporaryDirectory(dir=self._folder) as folder:
            yield Path(folder) / f"product{suffix}"

    def get(self, recipe: Sequence[str], inputs: Sequence[Path], suffix: str, make: Callable[[Path], object]) -> Path:
        """`make` writes the file at the path that it is given. It is called only if the product is not there yet."""
        digest = hashlib.sha256(repr(list(recipe)).encode())
        for path in inputs:
            digest.update(hashlib.sha256(path.read_bytes()).digest())
        product = self._folder / (digest.hexdigest()[:24] + suffix)
        if not product.exists():
            with self.temporary(suffix) as unfinished:
                make(unfinished)
                unfinished.rename(product)
        return product
