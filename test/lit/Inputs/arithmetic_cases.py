"""Prints one function for each operation on a pair of constants."""
import itertools
import math
import random
import struct

chooser = random.Random(1)
numbers = itertools.count()


def case(result, instruction):
    print(f"define {result} @f{next(numbers)}() {{ %x = {instruction} ret {result} %x }}")


def integers(width):
    half = 1 << (width - 1)
    return sorted({0, 1, -1, half - 1, -half, width - 1, *(chooser.randrange(-half, half) for _ in range(3))})


def reals(name):
    values = [0.0, -0.0, 1.0, -2.5, 0.1, 1 / 3, 1e-45, 3.4e38, 2.0 ** 31, -2.0 ** 63, 255.9, -0.9, math.inf]
    if name == "float":
        values = [struct.unpack("f", struct.pack("f", value))[0] for value in values]
    return ["0x" + struct.pack(">d", value).hex() for value in values]


WIDTHS = (1, 8, 33, 64, 128)
for width in WIDTHS:
    name = f"i{width}"
    for a, b in itertools.product(integers(width), repeat=2):
        opcodes = ["add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr"]
        if b % (1 << width) != 0:
            opcodes += ["udiv", "urem"]
            if width > 1 and (a, b) != (-(1 << (width - 1)), -1):
                opcodes += ["sdiv", "srem"]
        for opcode in opcodes:
            case(name, f"{opcode} {name} {a}, {b}")
        for predicate in "eq ne slt sle sgt sge ult ule ugt uge".split():
            case("i1", f"icmp {predicate} {name} {a}, {b}")
    for a in integers(width):
        for other in WIDTHS:
            for opcode in ["trunc"] if other < width else ["zext", "sext"] if other > width else []:
                case(f"i{other}", f"{opcode} {name} {a} to i{other}")
        for opcode, real in itertools.product(("sitofp", "uitofp"), ("float", "double")):
            case(real, f"{opcode} {name} {a} to {real}")

for name in ("float", "double"):
    for a, b in itertools.product(reals(name), repeat=2):
        for opcode in ("fadd", "fsub", "fmul", "fdiv", "frem"):
            case(name, f"{opcode} {name} {a}, {b}")
    for a, b in itertools.product(reals(name)[:4] + ["0x7FF8000000000000"], repeat=2):
        for predicate in "oeq one olt ole ogt oge ueq une ult ule ugt uge ord uno true false".split():
            case("i1", f"fcmp {predicate} {name} {a}, {b}")
    for a in reals(name):
        case(name, f"fneg {name} {a}")
        resized = "double" if name == "float" else "float"
        case(resized, f"{'fpext' if name == 'float' else 'fptrunc'} {name} {a} to {resized}")
        for opcode, width in itertools.product(("fptosi", "fptoui"), WIDTHS):
            case(f"i{width}", f"{opcode} {name} {a} to i{width}")
