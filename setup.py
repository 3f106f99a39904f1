"""For pip: builds libminiopt with CMake, and puts it into the package. MINIOPT_BUILD may name a finished build instead."""
import os
import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Extension, setup  # type: ignore[import]
from setuptools.command.build_ext import build_ext  # type: ignore[import]

ROOT = Path(__file__).resolve().parent
LIBRARY = "libminiopt.so.1"


class BuildLibrary(build_ext):  # type: ignore[misc]
    def run(self) -> None:
        build = os.environ.get("MINIOPT_BUILD", "")
        if not build:
            build = self.build_temp
            subprocess.run(["cmake", "-S", ROOT, "-B", build, "-G", "Ninja", "-DMINIOPT_LTO=OFF"], check=True)
            subprocess.run(["cmake", "--build", build, "--target", "libminiopt"], check=True)
        shutil.copy(Path(build, "lib", LIBRARY), Path(self.build_lib, "miniopt", LIBRARY))


setup(
    version=re.findall(r"project\(miniopt VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    # Naming an extension makes the wheel one for this platform.
    ext_modules=[Extension("miniopt.libminiopt", sources=[])],
    cmdclass={"build_ext": BuildLibrary},
    options={"build": {"build_base": "build-python"}},  # `build` is CMake's.
)
