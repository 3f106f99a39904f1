"""The machines that programs can be built for and run on."""
from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    name: str
    triple: str = ""  # Empty for this machine.
    emulator: str = ""
    linker: str = "lld"
    llc_flags: tuple[str, ...] = ()
    # For clang, so that each operation on floats is rounded once, to its own type.
    exact_float_flags: tuple[str, ...] = ("-ffp-contract=off",)

    @property
    def clang_flags(self) -> list[str]:
        return [f"--target={self.triple}"] if self.triple else []


HOST = Target("host", exact_float_flags=())

TARGETS = {target.name: target for target in [
    HOST,
    Target("i386", "i686-linux-gnu", "qemu-i386", exact_float_flags=("-msse2", "-mfpmath=sse")),
    Target("aarch64", "aarch64-linux-gnu", "qemu-aarch64"),
    # The flags are for IR that names no CPU. Debian's C library passes floats in their own registers.
    Target("riscv64", "riscv64-linux-gnu", "qemu-riscv64", llc_flags=("-mattr=+m,+a,+f,+d,+c", "-target-abi=lp64d")),
    # Big-endian. lld does not know its ABI.
    Target("ppc64", "powerpc64-linux-gnu", "qemu-ppc64", linker="bfd"),
]}
