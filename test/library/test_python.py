"""The Python package, and through it what the library does and refuses."""
import copy
import gc
import re
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import miniopt
from miniopt import IRBuilder, _library

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = """
@total = global i32 0
@unused = internal global i32 0
define i32 @square(i32 %x) {
  %r = mul i32 %x, %x
  ret i32 %r
}
define i32 @main() {
entry:
  %slot = alloca i32
  store i32 3, ptr %slot
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br label %inner
inner:
  br i1 false, label %inner, label %latch
latch:
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 5
  br i1 %more, label %outer, label %done
done:
  %v = load i32, ptr %slot
  %s = call i32 @square(i32 %v)
  store i32 %s, ptr @total
  ret i32 %s
}
"""


def named(function):
    return {value.name: value for value in [*function.arguments, *function.blocks, *function.instructions]}


class Case(unittest.TestCase):
    def setUp(self):
        self.module = miniopt.parse(PROGRAM, "x.ll")
        self.main = self.module.function("main")
        self.at = named(self.main)
        self.i32 = self.module.type("i32")

    def refused(self, message):
        return self.assertRaisesRegex(miniopt.Error, re.escape(message))

    def accepted_by_llvm(self, module, opt="opt-22"):
        result = subprocess.run([opt, "-disable-output"], input=str(module), text=True, capture_output=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""), str(module))


class WholeModules(Case):
    def test_the_questions_are_those_of_the_header(self):
        header = (ROOT / "include/miniopt/miniopt.h").read_text()
        numbers = {name: int(number) for name, number in re.findall(r"MINIOPT_(\w+) = (\d+)", header)}
        self.assertEqual(numbers, {each.name: each.value for each in [*_library.Ask, *_library.Trait]})

    def test_a_parse_error_is_located_and_the_module_stays(self):
        with self.refused("bad.ll:2:11: error:"):
            self.module.load("define i32 @f() {\n  ret i32 %x\n}", "bad.ll")
        error, = self.module.messages
        self.assertEqual((error.kind, error.file, error.line, error.column), ("error", "bad.ll", 2, 11))
        self.assertEqual(self.main.name, "main")

    def test_files_are_linked_with_what_was_built(self):
        module = miniopt.Module()
        i32 = module.type("i32")
        builder = IRBuilder(module.add_function("main", i32.function()).add_block())
        builder.ret(builder.call(module.add_function("f", i32.function())))
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "f.ll").write_bytes(b"\xef\xbb\xbfdeclare i32 @g()\r\ndefine i32 @f() {\r\n%r = call i32 @g()\r\nret i32 %r\r\n}")
            subprocess.run(["llvm-as-22", "-o", Path(folder, "g.bc")], input=b"define i32 @g() {\n ret i32 8\n}", check=True)
            with self.assertRaises(FileNotFoundError):
                module.load_files(Path(folder, "f.ll"), Path(folder, "missing.ll"))
            module.load_files(Path(folder, "f.ll"), Path(folder, "g.bc"))
            module.write(Path(folder, "all.ll"))
            self.assertEqual(miniopt.read(Path(folder, "all.ll")).interpret().status, 8)
        with self.refused("before a load"):
            i32.pointer()

    def test_options(self):
        self.module.set_options(whole_program=True, jobs=2)
        self.module.run_passes("O2")
        self.assertEqual([function.name for function in self.module.functions], ["main"])
        tuned = miniopt.parse(PROGRAM, disable_inlining=True, internalize_public_api_list="squ*", mtriple="x86_64-linux-gnu", mcpu="znver2")
        tuned.run_passes("internalize,inline")
        self.assertEqual([tuned.function("square").has("external"), tuned.find("total").has("internal")], [True, True])
        self.assertRegex(str(tuned), r'(?s)call i32 @square.*"target-cpu"="znver2"')
        self.assertIn("i32* %slot", str(miniopt.parse(PROGRAM, pointers="typed")))
        with self.refused("did you mean 'jobs'?"):
            miniopt.Module(job=2)
        with self.refused("it takes: typed opaque"):
            miniopt.Module(pointers="both")
        with self.refused("from 7 to 22"):
            miniopt.Module(llvm_version=3)
        with self.refused("did you mean 'mem2reg'?"):
            self.module.run_passes("mem2rg")

    def test_remarks_and_statistics(self):
        self.module.set_options(explain=True, stats=True)
        messages = self.module.run_passes("mem2reg,inline,print<loops>")
        inlined, = (each for each in messages if each.kind == "done" and each.pass_name == "inline")
        self.assertEqual((inlined.function, inlined.line), ("@main", 24))
        self.assertIn(("mem2reg", 1), [(each.pass_name, each.count) for each in messages if each.kind == "statistic"])
        self.assertIn("listing", [each.kind for each in messages])

    def test_a_run_has_buffers_and_reports_its_fault(self):
        module = miniopt.parse("""declare i32 @getch()
            declare void @putch(i32)
            define i32 @main() {
              %c = call i32 @getch()
              call void @putch(i32 %c)
              %q = sdiv i32 130, %c
              ret i32 %q
            }""")
        self.assertEqual((module.interpret("A").output, module.interpret("A").status), (b"A", 2))
        run = module.interpret(b"\0")
        self.assertEqual((run.ending, run.output, run.details["line"]), ("undefined-behaviour", b"\0", 6))
        module.set_options(max_steps=1)
        self.assertEqual(module.interpret("A").ending, "limit")
        with self.refused("does not define @main"):
            miniopt.Module().interpret()

    def test_comparing_runs_and_functions(self):
        self.assertEqual(self.module.compare(self.module).verdict, "same")
        wrong = miniopt.parse(PROGRAM.replace("mul", "add"))
        self.assertIn("exits with 6", self.module.compare(wrong).rendered)
        halve = "define i32 @f(i32 %x) {{\n %r = {}\n ret i32 %r\n}}"
        original = miniopt.parse(halve.format("udiv i32 %x, 2"), prove=True)
        self.assertEqual(original.compare(miniopt.parse(halve.format("lshr i32 %x, 1"))).details["counts"]["proved"], 1)
        self.assertEqual(original.compare(miniopt.parse(halve.format("ashr i32 %x, 1"))).verdict, "different")


class Analyses(Case):
    def test_control_flow(self):
        outer, inner, latch, done = (self.at[name] for name in ("outer", "inner", "latch", "done"))
        self.assertEqual(self.main.loops, [outer, inner])
        self.assertEqual((latch.loop, inner.outer_loop, done.loop, outer.loop_exits), (outer, outer, None, [done]))
        self.assertEqual(set(outer.loop_blocks), {outer, inner, latch})
        self.assertEqual(set(inner.dominance_frontier), {outer, inner})
        self.assertEqual((inner.immediate_dominator, inner.immediate_post_dominator, inner.dominator_children), (outer, latch, [latch]))
        self.assertEqual((inner.live_in, latch.live_out), ([self.at["slot"], self.at["i"]], [self.at["slot"], self.at["next"]]))
        self.assertTrue(self.at["next"].dominates(self.at["v"]) and not self.at["v"].dominates(self.at["next"]))

    def test_they_follow_changes(self):
        latch = self.at["latch"]
        self.assertIsNotNone(latch.loop)
        latch.terminator.erase()
        with self.refused("its block '%latch' has no terminator"):
            latch.loop
        IRBuilder(latch).br(self.at["done"])
        self.assertIsNone(latch.loop)

    def test_memory(self):
        slot, total, call = self.at["slot"], self.module.find("total"), self.at["s"]
        self.assertFalse(slot.may_alias(self.i32, total, self.i32))
        self.assertEqual((call.may_write(total), call.may_write(slot), self.at["v"].may_read(slot)), (True, False, True))
        IRBuilder(call).store(slot, total)
        self.assertTrue(call.may_write(slot))

    def test_a_notebook_shows_the_graph_with_names_as_text(self):
        self.at["latch"].name = '<b a="&">'
        picture = ElementTree.fromstring(self.main._repr_svg_())
        self.assertIn("<b a=", "".join(picture.itertext()))
        self.main.add_block()
        self.assertIsNone(self.main._repr_svg_())


class Building(Case):
    def test_data_in_both_dialects(self):
        for pointers, opt in (("typed", "opt-14"), ("opaque", "opt-22")):
            module = miniopt.Module(pointers=pointers)
            i8, i32 = module.type("i8"), module.type("i32")
            zero, one = i32.constant(0), i32.constant(1)
            node = module.struct_type([i32.array(2), module.named_type("Node").pointer()], "Node")
            numbers = i32.array(2).constant([zero, i32.constant(42)])
            last = module.add_variable("last", node, node.constant([numbers, node.pointer().constant("null")]))
            first = module.add_variable("first", node, node.constant([i32.array(2).constant("zeroinitializer"), last]))
            text = module.add_variable("text", i8.array(6), module.string("%d %g\0"))
            text.set("constant")
            printf = module.add_function("printf", i32.function([i8.pointer()], variadic=True))
            builder = IRBuilder(module.add_function("main", i32.function()).add_block())
            following = builder.load(builder.gep(first, [zero, one]))
            number = builder.load(builder.gep(following, [zero, zero, one], node))
            builder.call(printf, [text, number, module.type("double").constant(0.5)])
            builder.ret(builder.create("zext", builder.load(module.address(text, [zero, one])), type=i32))
            for pipeline in ("verify", "O2"):
                module.run_passes(pipeline)
                self.accepted_by_llvm(module, opt)
                self.assertEqual((module.interpret().output, module.interpret().status), (b"42 0.5", ord("d")))

    def test_the_other_instructions(self):
        builder = IRBuilder(self.at["done"].terminator)
        vector = builder.create("insertelement", self.i32.vector(2).constant(1), self.at["s"], self.i32.constant(0))
        swapped = builder.create("shufflevector", vector, vector, self.i32.vector(2).constant([self.i32.constant(1), self.i32.constant(0)]))
        pair = self.module.struct_type([self.i32, self.i32]).constant("poison")
        pair = builder.create("insertvalue", pair, builder.create("extractelement", swapped, self.i32.constant(1)), self.i32.constant(1))
        nine = builder.create("freeze", builder.create("extractvalue", pair, self.i32.constant(1)))
        chosen = builder.create("select", builder.create("icmp eq", nine, self.at["s"]), nine, self.i32.constant(0))
        yes, no = self.main.add_block(), self.main.add_block()
        builder.create("switch", chosen, no).add_entry(self.i32.constant(9), yes)
        self.at["done"].terminator.erase()
        IRBuilder(yes).ret(self.i32.constant(77))
        IRBuilder(no).create("unreachable")
        self.accepted_by_llvm(self.module)
        self.assertEqual(self.module.interpret().status, 77)

    def test_a_new_module_has_the_pointers_of_its_llvm(self):
        options = [{}, {"llvm_version": 14}, {"llvm_version": 15}, {"llvm_version": 15, "pointers": "typed"}]
        self.assertEqual([miniopt.Module(**each).type("i32").pointer().spelling for each in options], ["i32*", "i32*", "ptr", "i32*"])

    def test_a_typed_access_must_fit_its_pointee(self):
        module = miniopt.Module(pointers="typed")
        i8, i32, half = module.type("i8"), module.type("i32"), module.type("float").constant(0.5)
        main = module.add_function("main", i32.function([i8.pointer()]))
        builder = IRBuilder(main.add_block())
        pair = builder.alloca(module.struct_type([i32, half.type]))
        field = builder.gep(pair, [i32.constant(0)] * 2)
        for mistake in (lambda: builder.store(half, field), lambda: builder.load(field, i8), lambda: builder.store(half, builder.alloca(i8))):
            with self.refused("convert the value, or 'bitcast' the address"):
                mistake()
        field.set_operand(2, i32.constant(1))
        for address in (field, pair, main.arguments[0]):
            builder.store(half, address)
        builder.ret(i32.constant(0))
        self.accepted_by_llvm(module, "opt-14")

    def test_a_fault_of_what_was_built_shows_its_instruction(self):
        module = miniopt.Module()
        zero = module.type("i32").constant(0)
        builder = IRBuilder(module.add_function("main", zero.type.function()).add_block("entry"))
        self.assertEqual(IRBuilder(builder.ret(builder.create("sdiv", zero, zero, name="q"))).block, builder.block)
        self.assertRegex(module.interpret().rendered, r"<module>:3:3: .*\n  %q = sdiv")

    def test_constants(self):
        self.assertEqual((self.module.type("i1").constant(1).unsigned_integer, self.at["v"].unsigned_integer), (1, None))
        self.assertEqual(self.module.type("i8").constant(200).integer, -56)
        self.assertEqual(self.module.type("i128").constant(-2**100).integer, -2**100)
        self.assertEqual(self.module.type("i64").constant(2**64 - 1).integer, -1)
        self.assertEqual(self.module.type("float").constant(3).real, 3.0)
        self.assertEqual((self.module.string(b"a\0\xff").data, self.module.string("\0").data), (b"a\0\xff", b"\0"))
        self.assertIsNone(self.at["v"].integer)

    def test_keywords(self):
        self.at["next"].set("nsw", False)
        self.at["v"].set("volatile")
        self.main.set("noinline")
        self.module.function("square").arguments[0].set("noundef")
        self.assertEqual([self.at["next"].has("nsw"), self.at["v"].has("volatile"), self.main.has("noinline")], [False, True, True])
        self.assertIn("@square(i32 noundef %x)", str(self.module))
        self.accepted_by_llvm(self.module)

    def test_a_dead_cycle_goes_as_one_with_its_phi_entries(self):
        first, second = self.main.add_block(), self.main.add_block()
        IRBuilder(first).br(second)
        IRBuilder(second).cond_br(self.module.type("i1").constant(1), first, self.at["outer"])
        self.at["i"].add_entry(self.i32.constant(9), second)
        with self.refused("still used by"):
            first.erase()
        self.module.erase([first, second])
        self.assertEqual(len(self.at["i"].labels), 2)
        self.accepted_by_llvm(self.module)

    def test_a_global_is_replaced_and_erased(self):
        total, unused = self.module.variables
        total.replace_uses(unused)
        total.erase()
        unused.name = "kept"
        self.assertEqual([str(user) for user in unused.users], ["store i32 %s, ptr @kept"])

    def test_debug_records_survive_an_erased_value(self):
        text = subprocess.run(["clang-22", "-g", "-O1", "-S", "-emit-llvm", "-xc", "-", "-o", "-"], text=True, capture_output=True, check=True,
                              input="int f(int x) { int y = x * x; return y; }").stdout
        module = miniopt.parse(text)
        product = module.function("f").instructions[0]
        product.replace_uses(product.operand(0))
        product.erase()
        self.assertEqual(str(module.function("f")).count("#dbg_value(i32 %0"), 2)
        self.accepted_by_llvm(module)


class Misuse(Case):
    def test_a_refused_change_leaves_no_trace(self):
        module, at, i32 = self.module, self.at, self.i32
        builder = IRBuilder(at["done"].terminator)
        half = module.type("float").constant(0.5)
        square = module.function("square")
        before = str(module)
        for message, mistake in [
            ("differ in type: 'i32' and 'float'", lambda: builder.create("add", at["v"], half)),
            ("hint: for floats, use 'fadd'", lambda: builder.create("add", half, half)),
            ("takes 2 operands, not 1", lambda: builder.create("add", at["v"])),
            ("does not start with an opcode", lambda: builder.create("move", at["v"])),
            ("needs one of these after it: eq ne", lambda: builder.create("icmp olt", at["v"], at["v"])),
            ("'exact' cannot be given to 'add'", lambda: builder.create("add exact", at["v"], at["v"])),
            ("needs LLVM 18", lambda: builder.create("or disjoint", at["v"], at["v"])),
            ("cannot be built", lambda: builder.create("fence")),
            ("needs a type", lambda: builder.create("zext", at["v"])),
            ("an address is needed", lambda: builder.load(at["v"])),
            ("the value comes first", lambda: builder.store(at["slot"], at["v"])),
            ("too many indices", lambda: builder.gep(at["slot"], [at["v"], at["v"]])),
            ("this call has 0 arguments", lambda: builder.call(square)),
            ("argument 1 is 'float'", lambda: builder.call(square, [half])),
            ("is defined to return 'i32'", lambda: builder.ret()),
            ("needs an 'i1' condition", lambda: builder.cond_br(at["v"], at["done"], at["done"])),
            ("a value to compute with is needed", lambda: builder.create("add", at["done"], at["done"])),
            ("a value is needed, and 'i32' is a type", lambda: builder.ret(i32)),
            ("belongs to '@square'", lambda: builder.ret(square.arguments[0])),
            ("belongs to '@square'", lambda: builder.br(square.entry)),
            ("cannot stand in '@square'", lambda: at["v"].move_to(square.entry.terminator)),
            ("another module", lambda: builder.ret(miniopt.Module().type("i32").constant(1))),
            ("ends in 'ret' already", lambda: IRBuilder(at["done"]).alloca(i32)),
            ("only a phi can stand before", lambda: IRBuilder(at["i"]).alloca(i32)),
            ("ends a block", lambda: IRBuilder(at["v"]).ret(at["v"])),
            ("still used by '%s = call i32 @square(i32 %v)'", at["v"].erase),
            ("still used by '@main'", square.erase),
            ("is the entry block", at["entry"].erase),
            ("must be 'i32'", lambda: at["v"].replace_uses(half)),
            ("must be 'i32'", lambda: at["i"].add_entry(half, at["done"])),
            ("has no operand 2", lambda: at["next"].set_operand(2, at["v"])),
            ("has no entry 2", lambda: at["i"].remove_entry(2)),
            ("is no flag, linkage or attribute", lambda: at["v"].has("volatil")),
            ("a power of two", lambda: setattr(at["v"], "alignment", 3)),
            ("named '@total' already", lambda: module.add_variable("total", i32)),
            ("with another type", lambda: module.add_function("square", i32.function())),
            ("the initializer must be 'i32'", lambda: module.add_variable("new", i32, half)),
            ("a constant is needed", lambda: module.add_variable("new", i32, at["v"])),
            ("has 2 members, not 1", lambda: i32.array(2).constant([i32.constant(1)])),
            ("no value has the type 'void'", lambda: module.type("void").array(2)),
            ("cannot have -1 elements", lambda: i32.array(-1)),
            ("holds a zero byte", lambda: module.find("a\0b")),
        ]:
            with self.subTest(message), self.refused(message):
                mistake()
        self.assertEqual(str(module), before)

    def test_other_objects_are_no_handles(self):
        for mistake in (lambda: self.at["v"].replace_uses(1), lambda: self.i32.array("2"), lambda: copy.deepcopy(self.module)):
            self.assertRaises(TypeError, mistake)

    def test_types_cannot_nest_without_end(self):
        with self.refused("limit of 512 levels"):
            for _ in range(600):
                self.i32 = self.i32.array(1)
        inner = self.module.type("i8")
        with self.refused("limit of 512 levels"):
            for number in range(600):
                inner = self.module.struct_type([inner], f"S{number}")
        with self.refused("'%Self' has none"):
            self.module.struct_type([self.module.named_type("Self")], "Self")

    def test_what_does_not_verify_is_not_used(self):
        self.at["v"].move_to(self.at["done"].terminator)
        for use in (self.module.verify, self.module.interpret, lambda: str(self.module), lambda: self.module.run_passes("O2")):
            with self.refused("'%v' is used before its definition"):
                use()
        self.assertIn("%v = load", self.module.dump())
        self.at["v"].move_to(self.at["s"])
        self.assertEqual(self.module.interpret().status, 9)

    def test_an_erased_value_stays_erased(self):
        store = self.at["s"].next
        store.erase()
        self.module.verify()
        IRBuilder(self.at["done"].terminator).store(self.at["v"], self.at["slot"])
        with self.refused("has been erased"):
            store.opcode
        self.assertIn("has been erased", repr(store))

    def test_passes_make_stale_only_what_they_may_have_moved(self):
        product = self.module.function("square").instructions[0]
        unused = self.module.find("unused")
        address = self.module.address(unused, [self.i32.constant(1)])
        self.module.run_passes("mem2reg,globaldce")
        self.assertEqual((self.main.name, self.i32.width, product.opcode), ("main", 32, "mul"))
        with self.refused("is stale"):
            self.at["next"].opcode
        for gone in (unused, address):
            with self.refused("has been erased"):
                str(gone)

    def test_a_value_keeps_its_module_unless_that_is_closed(self):
        main = miniopt.parse(PROGRAM).function("main")
        gc.collect()
        self.assertEqual(main.name, "main")
        self.module.close()
        with self.refused("has been closed"):
            self.main.name

    def test_threads_take_turns(self):
        def work(number):
            self.module.run_passes("mem2reg,gvn")
            return self.module.interpret().status, self.module.add_variable(f"v{number}", self.i32).name
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(work, range(24))), [(9, f"v{number}") for number in range(24)])


class Passes(Case):
    def run_on_functions(self, run, **traits):
        module = self.module = miniopt.parse(PROGRAM, jobs=2)
        return module.run_passes(miniopt.function_pass("mine", **traits)(run))

    def test_an_exception_has_its_traceback_and_function(self):
        with self.assertRaisesRegex(miniopt.Error, r"(?s)mine on @square failed.*test_python.py.*1 // 0.*ZeroDivisionError") as raised:
            self.run_on_functions(lambda function, context: 1 // 0)
        self.assertIsInstance(raised.exception.__cause__, ZeroDivisionError)
        self.assertEqual(self.module.interpret().status, 9)

    def test_an_interrupt_stays_one(self):
        def interrupt(function, context):
            raise KeyboardInterrupt
        self.assertRaises(KeyboardInterrupt, self.run_on_functions, interrupt)

    def test_limits_of_a_function_pass(self):
        for message, run in [
            ("cannot reach into '@main'", lambda _, context: context.module.function("main").blocks),
            ("cannot reach into '@main'", lambda _, context: str(context.module.function("main"))),
            ("cannot add a variable", lambda function, context: context.module.add_variable("v", function.type)),
            ("cannot erase a global", lambda _, context: context.module.find("unused").erase()),
            ("cannot change a global", lambda function, _: function.set("internal")),
            ("a pass cannot do this", lambda _, context: context.module.run_passes("dce")),
            ("the session is busy", lambda *_: self.module.run_passes("dce")),
            ("cannot be closed", lambda *_: self.module.close()),
            ("another module", lambda function, _: function.entry.terminator.set_operand(0, self.at["v"])),
            ("not valid IR: the block '%0' has no terminator", lambda function, _: function.entry.terminator.erase()),
        ]:
            with self.subTest(message), self.refused(message):
                self.run_on_functions(run)
        with self.refused("has no terminator"):
            self.module.run_passes("O2")
        with self.refused("only looks"):
            self.run_on_functions(lambda function, _: function.add_block(), only_looks=True)

    def test_a_new_version_of_a_pass_replaces_the_old(self):
        for word in ("old", "new"):
            shown, = self.module.run_passes(miniopt.module_pass("mine")(lambda _, context, word=word: context.show(word)))
            self.assertEqual(shown.text, word + "\n")
        with self.refused("named 'mine' already"):
            self.module.add_pass(miniopt.function_pass("mine")(print))
        self.assertRaisesRegex(TypeError, "is no pass", self.module.run_passes, print)

    def test_bare_types_are_equal_whatever_passes_forget(self):
        def look(function, context):
            slot, store, _ = function.instructions
            self.assertEqual(store.operand(0).type.bare, slot.content_type.bare)
            self.assertNotEqual(store.operand(0).type.bare, context.module.type("i64").bare)
        module = miniopt.parse("define void @f() {\n %p = alloca i32*\n store i32* null, i32** %p\n ret void\n}")
        module.run_passes(miniopt.function_pass("mine")(look))

    def test_what_a_pass_keeps_is_stale(self):
        kept = []
        self.run_on_functions(lambda function, context: kept.append(function.entry))
        with self.refused("a pass that has returned"):
            kept[0].name

    def test_a_function_pass_declares_functions(self):
        def trace(function, context):
            i32 = context.module.type("i32")
            putint = context.module.add_function("putint", context.module.type("void").function([i32]))
            IRBuilder(function.entry.terminator).call(putint, [i32.constant(len(function.blocks))])
        self.run_on_functions(trace)
        self.assertEqual(self.module.interpret().output, b"51")

    def test_a_module_pass_with_parameters(self):
        @miniopt.module_pass("wrap", parameters="twice name=TEXT limit=N")
        def wrap(module, context):
            self.assertEqual([context.parameter(key) for key in ("twice", "name", "limit")], ["", "new", None])
            added = module.add_function(context.parameter("name"), module.type("void").function())
            IRBuilder(added.add_block()).ret()
            # A pass may use modules of its own.
            miniopt.parse(PROGRAM).run_passes("O1")
        self.module.add_pass(wrap)
        self.module.run_passes("O1,wrap<twice;name=new>,O1")
        self.assertFalse(self.module.function("new").is_declaration)
        with self.refused("has no parameter 'limit=x'"):
            self.module.run_passes("wrap<limit=x>")
        with self.refused("unknown pass 'wrap'"):
            miniopt.Module().run_passes("wrap")
        with self.refused("cannot be named 'a,b'"):
            self.module.add_pass(miniopt.module_pass("a,b")(print))


if __name__ == "__main__":
    unittest.main()
