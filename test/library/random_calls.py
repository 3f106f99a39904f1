"""Usage: random_calls.py [FIRST_SEED LAST_SEED]
Calls the package at random, with arguments that are right, wrong, stale or another module's. Nothing may crash or end in
an internal error, and whatever verifies must print as IR that can be read again.

As a plugin it does the same as it is loaded, which lets a miniopt that has the sanitizers run it."""
import random
import sys
from collections import Counter

import miniopt
from miniopt import Block, Function, Instruction, Type, Value

PROGRAM = """
%pair = type { i32, ptr }
%hidden = type opaque
@table = internal global [2 x %pair] [%pair { i32 1, ptr @text }, %pair { i32 2, ptr blockaddress(@jump, %there) }]
@text = constant [3 x i8] c"%d\\00"
@same = alias [3 x i8], ptr @text
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare i32 @personality(...)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1 immarg)
define internal i32 @jump(ptr %to, i32 %x) {
  indirectbr ptr %to, [label %there]
there:
  %r = musttail call i32 @jump(ptr %to, i32 %x)
  ret i32 %r
}
define internal i32 @twice(i32 %x) !dbg !2 {
  %r = mul nsw i32 %x, 2, !dbg !4
    #dbg_value(i32 %r, !3, !DIExpression(), !4)
  ret i32 %r, !dbg !4
}
define i32 @main() personality ptr @personality {
entry:
  %slot = alloca %pair
  %heap = call ptr @malloc(i64 8)
  call void @llvm.memset.p0.i64(ptr %slot, i8 0, i64 4, i1 false)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ], [ %next, %body ]
  %next = add i32 %i, 1
  %field = getelementptr %pair, ptr %slot, i32 0, i32 0
  br label %body
body:
  switch i32 %i, label %latch [ i32 1, label %loop  i32 4, label %done ]
latch:
  %old = atomicrmw add ptr %field, i32 %i seq_cst
  %whole = load %pair, ptr %slot
  %part = extractvalue %pair %whole, 0
  %real = sitofp i32 %part to double
  store double %real, ptr %heap
  br label %loop
done:
  %r = invoke i32 @twice(i32 %i) to label %end unwind label %pad
end:
  call i32 (ptr, ...) @printf(ptr @text, i32 %r)
  ret i32 %r
pad:
  %thrown = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %thrown
}
!llvm.module.flags = !{!5}
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = distinct !DISubprogram(name: "twice", unit: !0, spFlags: DISPFlagDefinition)
!3 = !DILocalVariable(name: "r", scope: !2)
!4 = !DILocation(line: 1, scope: !2)
!5 = !{i32 2, !"Debug Info Version", i32 3}
"""
# Each with operands that may suit it: an integer, float, pointer, aggregate, vector, condition, number, function or block.
OPERATIONS = [("add nsw", "ii"), ("mul", "ii"), ("sdiv exact", "ii"), ("shl", "ii"), ("xor", "vv"), ("fadd fast", "ff"), ("fneg", "f"),
              ("icmp slt", "ii"), ("icmp eq", "pp"), ("fcmp olt", "ff"), ("zext", "i"), ("trunc", "i"), ("bitcast", "p"), ("ptrtoint", "p"),
              ("inttoptr", "i"), ("sitofp", "i"), ("alloca", ""), ("alloca", "i"), ("load", "p"), ("load volatile", "p"), ("store", "ip"),
              ("store", "pp"), ("getelementptr inbounds", "pi"), ("getelementptr", "pnn"), ("phi", ""), ("select", "cpp"), ("freeze", "a"),
              ("call", "Fi"), ("call tail", "Fpi"), ("call", "p"), ("br", "b"), ("br", "cbb"), ("ret", "i"), ("switch", "ib"), ("unreachable", ""),
              ("resume", "a"), ("va_arg", "p"), ("extractvalue", "an"), ("insertvalue", "ain"), ("extractelement", "vi"), ("insertelement", "vii"),
              ("shufflevector", "vvv"), ("invoke", "F"), ("", ""), ("add  x", "ii")]
WORDS = ["i1", "i8", "i32", "i64", "i200", "i0", "double", "half", "ptr", "void", "label", "token", "undef", "poison", "null", "zeroinitializer",
         "-7", "nsw", "exact", "volatile", "fast", "musttail", "internal", "common", "extern_weak", "constant", "noinline", "nonnull", "byval",
         "main", "hidden", "pair", "malloc", "llvm.trap", "x", "", "\udcff \n\""]
NUMBERS = [0, 0, 1, 1, 2, 3, 8, -1, 2**31, 2**64 + 1]
PIPELINES = ["O2", "O3", "mem2reg,simplifycfg", "inline,globaldce", "instnamer", "reg2mem", "at-random", "all-at-random"]
CALLS_IN_A_SESSION = 150
CALLS_IN_A_PASS = 25
successes: Counter[str] = Counter()


class Caller:
    def __init__(self, generator, module, strangers):
        self.random = generator
        self.module = module
        self.known = generator.sample(strangers, min(len(strangers), 3)) + [module.type(word) for word in ("i1", "i32", "double", "ptr")]
        self.look_around()

    def look_around(self):
        self.known += self.module.variables + self.module.functions + self.module.aliases
        for function in self.module.functions:
            self.attempt("walk", lambda: function.arguments + function.blocks + function.instructions)

    def any(self, kind):
        """Mostly of that kind, and mostly recent."""
        recent = self.known[-70:] if self.random.random() < 0.9 else self.known
        fitting = [each for each in recent if isinstance(each, kind)] or [each for each in self.known if isinstance(each, kind)]
        return self.random.choice(fitting if fitting and self.random.random() < 0.95 else self.known)

    def some(self, kind):
        return [self.any(kind) for _ in range(self.random.choice([0, 1, 1, 2, 2, 2, 3]))]

    def attempt(self, name, call):
        try:
            result = call()
        except miniopt.Error as error:
            assert "internal error" not in str(error) and "was lost" not in str(error) and "AssertionError" not in str(error), error
            return
        except (TypeError, AttributeError, IndexError):
            return
        successes[name] += 1
        self.known += [each for each in (result if isinstance(result, list) else [result]) if isinstance(each, miniopt.Handle)][:40]

    def ask(self):
        """Any class's question, of any handle."""
        subject = self.any(miniopt.Handle)
        kind = type(subject) if self.random.random() < 0.8 else self.random.choice([Type, Instruction, Block, Function, miniopt.Variable])
        question = self.random.choice([name for name in dir(kind) if isinstance(getattr(kind, name), property)])
        return getattr(kind, question).fget(subject)

    def suiting(self, letter, function):
        i32 = self.module.type("i32")
        if self.random.random() < 0.1:
            return self.any(Value)
        if letter in "Fb":
            return self.random.choice(self.module.functions if letter == "F" else function.blocks)
        if letter == "n":
            return i32.constant(self.random.randrange(2))
        wanted = {"i": i32, "f": self.module.type("double"), "p": i32.pointer(), "c": self.module.type("i1"), "v": i32.vector(2),
                  "a": self.module.named_type("pair")}[letter]
        candidates = [*function.arguments, *function.instructions, *self.module.variables]
        fitting = [each for each in candidates if each.type == wanted or each.type.kind == wanted.kind == "pointer"]
        return self.random.choice([*fitting, wanted.constant("zeroinitializer")])

    def build(self):
        operation, letters = self.random.choice(OPERATIONS)
        place = self.any((Instruction, Block))
        place = self.random.choice([place, place.function.blocks[-1].terminator])
        operands = [self.suiting(letter, place.function) for letter in letters] if self.random.random() < 0.9 else self.some(Value)
        return miniopt.IRBuilder(place).create(operation, *operands, type=self.random.choice([None, None, self.any(Type)]))

    def rewire(self):
        user = self.any(Instruction)
        user.set_operand(self.random.randrange(3), self.suiting(self.random.choice("iipb"), user.function))

    def initialize(self):
        variable = self.any(miniopt.Variable)
        variable.initializer = self.random.choice([self.any(Value), variable.content_type.constant("undef")])

    def add_entry(self):
        user = self.random.choice([each for each in self.any(Instruction).function.instructions if each.opcode in ("phi", "switch")] or [None])
        user.add_entry(self.suiting(self.random.choice("in"), user.function), self.suiting("b", user.function))

    def calls(self):
        module, pick, some = self.module, self.any, self.some
        word, number = self.random.choice(WORDS), self.random.choice(NUMBERS)
        return {
            "ask": self.ask,
            "build": self.build,
            "rewire": self.rewire,
            "str": lambda: (str(pick(miniopt.Handle)), module.dump()),
            "type": lambda: module.type(word),
            "derive": lambda: self.random.choice([pick(Type).pointer, lambda: pick(Type).array(number % 9), lambda: pick(Type).vector(number)])(),
            "function type": lambda: pick(Type).function(some(Type), number == 1),
            "struct": lambda: module.struct_type(some(Type), self.random.choice(["", word])),
            "constant": lambda: pick(Type).constant(self.random.choice([word, number, 0.5, some(miniopt.Constant)])),
            "address": lambda: module.address(pick(miniopt.Global), some(miniopt.Constant)),
            "function": lambda: module.add_function(word, pick(Type).function(some(Type))),
            "variable": lambda: module.add_variable(word, pick(Type), self.random.choice([None, pick(miniopt.Constant)])),
            "initializer": self.initialize,
            "block": lambda: miniopt.IRBuilder(pick(Function).add_block(word)).create("unreachable"),
            "operand": lambda: pick(Value).operand(number),
            "set operand": lambda: pick(Instruction).set_operand(number, pick(Value)),
            "replace": lambda: pick(Value).replace_uses(pick(Value)),
            "erase": lambda: module.erase(some(Value)),
            "move": lambda: pick((Instruction, Block)).move_to(pick(Value)),
            "clone": lambda: pick(Instruction).clone_to(pick((Instruction, Block))),
            "add entry": self.add_entry,
            "remove entry": lambda: pick(Instruction).remove_entry(number),
            "name": lambda: setattr(pick(Value), "name", word),
            "keyword": lambda: (pick(Value).has(word), pick(Value).set(word, number != 0)),
            "alignment": lambda: setattr(pick(Value), "alignment", number),
            "dominates": lambda: pick(Value).dominates(pick(Value)),
            "alias": lambda: pick(Value).may_alias(pick(Type), pick(Value), None),
            "access": lambda: pick(Instruction).may_write(pick(Value), pick(Type)),
        }

    def call_one(self):
        calls = self.calls()
        name = self.random.choice([*calls, *["ask"] * 6, *["build"] * 10])
        self.attempt(name, calls[name])

    def use_whole(self):
        text = str(self.module)
        try:
            again = miniopt.parse(text, max_steps=500, max_memory=8, timeout=0.2)
        except miniopt.Error as error:
            raise AssertionError(f"what verifies cannot be read again: {error}\n{text}") from None
        self.attempt("interpret", self.module.interpret)
        self.attempt("passes", lambda: self.module.run_passes(self.random.choice(PIPELINES)))
        self.attempt("compare", lambda: again.compare(self.module))
        self.look_around()


def run_session(seed, strangers):
    generator = random.Random(seed)
    pointers, subset = generator.choice(["typed", "opaque"]), generator.choice(["lab", "all"])
    module = miniopt.parse(PROGRAM, pointers=pointers, subset=subset, max_steps=500, max_memory=8)

    def call_in_pass(_, context):
        inner = Caller(generator, context.module, strangers)
        for _ in range(CALLS_IN_A_PASS):
            inner.call_one()
        strangers.append(inner.known[-1])

    module.add_pass(miniopt.function_pass("at-random")(call_in_pass))
    module.add_pass(miniopt.module_pass("all-at-random")(call_in_pass))
    caller = Caller(generator, module, strangers)
    for count in range(CALLS_IN_A_SESSION):
        caller.call_one()
        # Soon and often, since after a while the module is seldom valid.
        if count in (10, 25, 45, 80, 120):
            caller.attempt("whole", caller.use_whole)
    strangers.append(caller.known[-1])
    if seed % 2 == 0:
        module.close()
    return caller.calls()


def main(first=1, last=40):
    strangers = []
    for seed in range(first, last + 1):
        print("seed", seed, file=sys.stderr)
        calls = run_session(seed, strangers)
    # Otherwise this would test only the refusals.
    never = [name for name in [*calls, "whole", "interpret", "passes", "compare"] if not successes[name]]
    assert not never, f"these never succeeded: {never}"
    print(f"{successes.total()} calls succeeded, and nothing crashed: {dict(successes)}")


@miniopt.module_pass("nothing")
def nothing(module, context):
    """A plugin must have a pass."""


main(*map(int, sys.argv[1:] if __name__ == "__main__" else []))
