"""Programs that pass structs and unions by value: to callees that change them, back as results, through `...`, function
pointers and recursion. Each ABI has its own ways to do that, so clang's IR for them differs much between targets.

Unions are written as one member and read as another. Their integers are often the bits of a signalling NaN, which must
never pass through a float register of the x87. Floats themselves only hold small whole numbers, so nothing is rounded."""
from dataclasses import dataclass, field, replace

from .common import PRELUDE, Chooser, function

RECORDS = 5
FUNCTIONS = 9

RUNTIME = """#include <stdarg.h>
typedef u32 Vector __attribute__((vector_size(16)));
typedef union { float real; u32 bits; } Single;
typedef union { double real; u64 bits; } Double;
static u64 sum;
static void note(u64 value) { sum = sum * 1000003 + value; }
"""

INTEGERS = ("int8_t", "uint8_t", "int16_t", "int32_t", "u32", "u64", "_Bool")
FLOATS = ("float", "float", "double", "double", "long double")
SIGNALLING_NANS = ("0x7ff0000000000001ull", "0xfff400007f800001ull", "0x7fa00000ff800001ull")


@dataclass(frozen=True)
class Leaf:
    """A scalar inside a record."""
    path: str
    is_float: bool = False
    is_lane: bool = False  # Of a vector, where an initializer cannot name it.

    def read(self, record: str) -> str:
        return f"(u64){'(int)' if self.is_float else ''}{record}{self.path}"

    def write(self, record: str, value: str) -> str:
        return f"{record}{self.path} = {f'(int)(({value}) & 1023)' if self.is_float else value};"


@dataclass
class Record:
    name: str
    definition: str = ""
    whole: list[Leaf] = field(default_factory=list)  # Together they hold all of its value.
    readable: list[Leaf] = field(default_factory=list)
    writable: list[Leaf] = field(default_factory=list)
    parts: list[tuple[str, "Record"]] = field(default_factory=list)

    def add_leaves(self, *leaves: Leaf) -> None:
        self.whole += leaves
        self.readable += leaves
        self.writable += leaves

    def add_part(self, path: str, part: "Record") -> None:
        self.parts.append((path, part))
        for ours, theirs in (self.whole, part.whole), (self.readable, part.readable), (self.writable, part.writable):
            ours.extend(replace(leaf, path=path + leaf.path) for leaf in theirs)

    def text(self) -> str:
        fill = [leaf.write("r", f"k + {number}" if number else "k") for number, leaf in enumerate(self.whole)]
        contents = ", ".join(f"{leaf.path} = {number + 1 if leaf.is_float else SIGNALLING_NANS[number % 3]}"
                             for number, leaf in enumerate(self.whole) if not leaf.is_lane)
        return "".join([f"typedef {self.definition} {self.name};\n",
                        function(f"static {self.name} make_{self.name}(u64 k)", [f"{self.name} r;", *fill, "return r;"]),
                        function(f"static void note_{self.name}({self.name} r)", [f"note({leaf.read('r')});" for leaf in self.whole]),
                        function(f"static int is_same_{self.name}({self.name} r, const {self.name} *p)", ["return &r == p;"]),
                        f"static {self.name} global_{self.name};\n",
                        f"static const {self.name} constant_{self.name} = {{{contents}}};\n"])


def new_union(name: str, chooser: Chooser) -> Record:
    """All its members have one size, and no padding."""
    record = Record(name)
    bits = chooser.choice([32, 64, 64, 128])
    members = []
    for kind, width in ("double", 64), ("float", 32), ("u64", 64), ("u32", 32), ("int16_t", 16), ("uint8_t", 8):
        is_widest_integer = kind == f"u{min(bits, 64)}"
        if width > bits or not (is_widest_integer or chooser.chance(0.6)):
            continue
        count = bits // width
        members.append(f"{kind} as_{kind}{f'[{count}]' if count > 1 else ''};")
        leaves = [Leaf(f".as_{kind}{f'[{index}]' if count > 1 else ''}", kind in FLOATS) for index in range(count)]
        if is_widest_integer:
            record.add_leaves(*leaves)
            continue
        record.writable += leaves[:3]
        record.readable += [leaf for leaf in leaves[-2:] if not leaf.is_float]
    if bits == 32 or (bits == 64 and chooser.chance(0.5)):
        low = chooser.randint(1, 30)
        members.append(f"struct {{ u{bits} low : {low}, flag : 1; int{bits}_t high : {bits - low - 1}; }};")
        record.readable += [Leaf(".low"), Leaf(".flag"), Leaf(".high")]
        record.writable += record.readable[-3:]
    if chooser.chance(0.4):
        chooser.shuffle(members)
    record.definition = f"union {{ {' '.join(members)} }}"
    return record


def new_struct(name: str, earlier: list[Record], chooser: Chooser) -> Record:
    record = Record(name)
    # Most ABIs have special rules for structs of nothing but one kind of float.
    kinds = chooser.choice([INTEGERS, INTEGERS + FLOATS, INTEGERS + FLOATS, (chooser.pick(*FLOATS),), ("uint8_t",)])
    small = [each for each in earlier if len(each.whole) <= 6]
    members = []
    for number in range(chooser.choice([1, 2, 2, 3, 4, 6])):
        member, kind = f"m{number}", chooser.pick(*kinds)
        shape = chooser.pick("scalar", "scalar", "scalar", "scalar", "array", "bits", "record", "record", chooser.pick("vector", "scalar"))
        if shape == "record" and small:
            part = chooser.choice(small)
            members.append(f"{part.name} {member};")
            record.add_part(f".{member}", part)
        elif shape == "array":
            count = chooser.choice([1, 2, 3, 5, 9])
            members.append(f"{kind} {member}[{count}];")
            record.add_leaves(*(Leaf(f".{member}[{index}]", kind in FLOATS) for index in range(count)))
            record.readable.append(Leaf(f".{member}[(u32)k % {count}]", kind in FLOATS))
            record.writable.append(record.readable[-1])
        elif shape == "bits":
            members.append(f"int32_t {member} : {chooser.randint(2, 20)}; u64 {member}b : {chooser.randint(1, 40)};")
            record.add_leaves(Leaf(f".{member}"), Leaf(f".{member}b"))
        elif shape == "vector":
            members.append(f"Vector {member};")
            record.add_leaves(*(Leaf(f".{member}[{index}]", is_lane=True) for index in range(4)))
        else:
            members.append(f"{kind} {member};")
            record.add_leaves(Leaf(f".{member}", kind in FLOATS))
    layout = chooser.pick("", "", "", "", "__attribute__((packed)) ", "__attribute__((aligned(16))) ")
    record.definition = f"struct {layout}{{ {' '.join(members)} }}"
    return record


class Function:
    """It takes a depth `n`, a number `k`, a pointer `p` to a record, and records by value."""

    def __init__(self, name: str, records: list[Record], callees: list["Function"], chooser: Chooser):
        self.name = name
        self.random = chooser
        self.callees = callees
        self.result = chooser.choice(records)
        self.pointee = chooser.choice([self.result, *records])
        self.parameters = [chooser.choice([self.result, self.pointee, *records]) for _ in range(chooser.choice([1, 2, 2, 3, 6]))]
        self.is_variadic = chooser.chance(0.15)
        self.variables = [(f"x{number}", record) for number, record in enumerate(self.parameters)]
        self.variables += [("local", self.result), ("(*p)", self.pointee)]
        self.places = self.variables + [(f"global_{record.name}", record) for record in (self.result, self.pointee)]
        self.places += [(place + path, part) for place, record in self.variables for path, part in record.parts]

    def place_of(self, wanted: Record) -> str:
        return self.random.pick(*(place for place, record in self.places if record is wanted), f"global_{wanted.name}")

    def record_value(self, wanted: Record) -> str:
        return self.random.pick(*(self.place_of(wanted) for _ in range(5)), f"constant_{wanted.name}", f"make_{wanted.name}({self.value()})",
                                f"(k & 2 ? {self.place_of(wanted)} : {self.place_of(wanted)})")

    def value(self) -> str:
        place, record = self.random.choice(self.places)
        leaf = self.random.choice(record.readable).read(place)
        return self.random.pick("k", "k", leaf, leaf, f"{leaf} * 3 + k", self.random.pick(*SIGNALLING_NANS), "0")

    def arguments_for(self, callee: "Function", depth: str) -> str:
        # A part of a packed struct may be misaligned, so only whole variables have their address taken.
        pointees = [place for place, record in self.variables if record is callee.pointee]
        return ", ".join([depth, self.value(), "&" + self.random.pick(*pointees, f"global_{callee.pointee.name}"),
                          *map(self.record_value, callee.parameters)])

    def call(self) -> str:
        callee = self.random.choice(self.callees)
        name = callee.name
        called = self.random.pick(name, name, name, f"(__typeof__(&{name})){{{name}}}", f"(volatile __typeof__(&{name})){{{name}}}")
        call = f"{called}({self.arguments_for(callee, self.random.pick('0', 'n & 1'))})"
        return self.random.pick(f"{self.place_of(callee.result)} = {call};", f"note_{callee.result.name}({call});", f"{call};")

    def punning(self) -> str:
        """A variable that holds a float on one path and an integer on another."""
        stores = [f"u.real = (int)(({self.value()}) & 1023) * 0.5f;", f"u.bits = {self.random.pick('k', self.value())};"]
        self.random.shuffle(stores)
        paths = self.random.pick("if (n & 1) {} else {}", "{} if (n & 1) {}", "{} for (int i = 0; i < n; i++) {{ note(u.bits); {} }}")
        return f"{{ {self.random.pick('Single', 'Double')} u; {paths.format(*stores)} note(u.bits); }}"

    def statement(self, may_nest: bool = True) -> str:
        place, record = self.random.choice(self.places)
        if may_nest and self.random.chance(0.3):
            first, second = self.statement(False), self.statement(False)
            one, another = (self.random.choice(record.writable).write(place, self.value()) for _ in range(2))
            return self.random.pick(f"if (n & 1) {{ {first} }} else {{ {second} }}", f"if (n & 1) {one} else {another}",
                                    f"for (int i = 0; i < n; i++) {{ {first} {second} }}")
        other = self.place_of(record)
        write = self.random.choice(record.writable).write(place, self.value())
        return self.random.pick(write, write, write, f"note({self.value()});", f"{place} = {self.record_value(record)};",
                                f"{{ {record.name} old = {place}; {place} = {other}; {other} = old; }}",
                                f"{{ {record.name} old = {place}; {write} note_{record.name}(old); }}",
                                f"memset((char *)&{place}, 0, sizeof {place});",
                                f"memmove((char *)&{place}, (char *)&{other}, sizeof {place});",
                                f"note(is_same_{record.name}(constant_{record.name}, &constant_{record.name}));",
                                "note((char *)&x0 == (char *)p);", self.punning())

    def text(self) -> str:
        declared = [f"{record.name} x{number}" for number, record in enumerate(self.parameters)]
        lines = []
        if self.is_variadic:
            fetches = (f"{each} = va_arg(list, {record.name});" for each, record in zip(declared, self.parameters))
            lines = ["va_list list;", "va_start(list, p);", *fetches, "va_end(list);"]
            declared = ["..."]
        lines.append(f"{self.result.name} local = {self.random.pick(f'make_{self.result.name}(k)', f'global_{self.result.name}')};")
        body = [self.statement() for _ in range(self.random.randint(1, 5))]
        body += [self.call() for _ in range(self.random.randint(0, 2) if self.callees else 0)]
        self.random.shuffle(body)
        lines += body + [f"note_{record.name}({place});" for place, record in self.variables if self.random.chance(0.4)]
        is_recursive = self.random.chance(0.3)
        if is_recursive:
            lines.append(f"if (n > 0) return {self.name}({self.arguments_for(self, 'n - 1')});")
        specifiers = self.random.specifiers(may_force_inlining=not is_recursive and not self.is_variadic)
        return function(f"{specifiers}{self.result.name} {self.name}(int n, u64 k, {self.pointee.name} *p, {', '.join(declared)})",
                        [*lines, f"return {self.place_of(self.result)};"])

    def calls_from_main(self) -> list[str]:
        lines = []
        for _ in range(2):
            k = self.random.pick("1", "6", *SIGNALLING_NANS) + self.random.pick("", " + zero", " + zero")
            records = [self.random.pick(f"global_{each.name}", f"make_{each.name}({k})") for each in self.parameters]
            pointee = f"global_{self.pointee.name}"
            lines += [f"{pointee} = make_{self.pointee.name}({k});",
                      f"note_{self.result.name}({self.name}({self.random.number(0, 1, 2)}, {k}, &{pointee}, {', '.join(records)}));",
                      f"note_{self.pointee.name}({pointee});", "report(sum);"]
        return lines


def aggregate_program(seed: int) -> str:
    chooser = Chooser(seed)
    records: list[Record] = []
    for number in range(RECORDS):
        records.append(new_union(f"U{number}", chooser) if chooser.chance(0.4) else new_struct(f"S{number}", records, chooser))
    functions: list[Function] = []
    for number in range(FUNCTIONS):
        functions.append(Function(f"function{number}", records, list(functions), chooser))
    return "".join([PRELUDE, RUNTIME, *(record.text() for record in records), *(each.text() for each in functions),
                    function("int main(void)", [line for each in functions for line in each.calls_from_main()])])
