"""For pip: builds libminiopt, and the miniopt that the grader calls, with CMake, and puts them into the packages.

CMAKE_ARGS may hold more options for CMake, or MINIOPT_BUILD name a finished build."""
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from setuptools import Extension, setup  # type: ignore[import]
from setuptools.command.build_ext import build_ext  # type: ignore[import]

ROOT = Path(__file__).resolve().parent
LIBRARY = "libminiopt.so.1"


def build_library(folder: str) -> None:
    options = ["-DMINIOPT_LTO=OFF", "-DMINIOPT_UNITS=ON", *shlex.split(os.environ.get("CMAKE_ARGS", ""))]
    try:
        subprocess.run(["cmake", "-S", ROOT, "-B", folder, "-G", "Ninja", *options], check=True)
    except (FileNotFoundError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"{error}\nminiopt's scripts/install-dependencies installs the Debian packages that its build needs.")
    subprocess.run(["cmake", "--build", folder, "--target", "libminiopt", "miniopt"], check=True)


class BuildLibrary(build_ext):  # type: ignore[misc]
    def run(self) -> None:
        build = os.environ.get("MINIOPT_BUILD", "")
        if not build:
            build = self.build_temp
            build_library(build)
        shutil.copy(Path(build, "lib", LIBRARY), Path(self.build_lib, "miniopt", LIBRARY))
        shutil.copy(Path(build, "bin", "miniopt"), Path(self.build_lib, "miniopt_grade", "miniopt"))
        # Only a build on Debian has this.
        if (licences := Path(build, "packaging", "licences.txt")).exists() and licences.stat().st_size:
            shutil.copy(licences, Path(self.build_lib, "miniopt"))


setup(
    version=re.findall(r"project\(miniopt VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    # Naming an extension makes the wheel one for this platform.
    ext_modules=[Extension("miniopt.libminiopt", sources=[])],
    cmdclass={"build_ext": BuildLibrary},
    options={"build": {"build_base": "build-python"}},  # `build` is CMake's.
)
