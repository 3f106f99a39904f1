"""Usage: test_grader.py BIN_DIR
The statuses under limits, and resuming after a kill, are tested by scripts/grade-class."""
import codecs
import contextlib
import csv
import io
import json
import os
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "python"))

from miniopt_grade import baseline, command_line, commands, errors, lab, lab_file, outcome, processes, state  # noqa: E402

BIN = Path(sys.argv.pop(1)).resolve()
TESTS = '\n[[tests]]\nfiles = "*.ll"\n'
RUN = 'run = "sh {submission}/run {ir}"\n'
HALF = """declare i32 @getint()
declare void @putint(i32)
define i32 @half(i32 %x) {
  %r = sdiv i32 %x, 2
  ret i32 %r
}
define i32 @main() {
  %n = call i32 @getint()
  %dead = add i32 %n, 1
  %gone = mul i32 %n, 3
  %r = call i32 @half(i32 %n)
  call void @putint(i32 %r)
  ret i32 0
}
"""
RIGHT = 'miniopt -dce "$1"'
AS_SHIFT = RIGHT + " | sed 's/sdiv i32 %x, 2/ashr i32 %x, 1/'"


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def submit(**scripts):
    write({f"class/{name}/run": script for name, script in scripts.items()})


def is_running(pid_file):
    return Path("/proc", Path(pid_file).read_text().strip()).exists()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a 'b' $(c) ")))
        self.enterContext(contextlib.chdir(self.folder))
        self.enterContext(mock.patch.dict(os.environ, LOG=str(self.folder / "log"), MINIOPT=str(BIN / "miniopt")))
        write({"half.ll": HALF, "half.in": "8\n"})

    def call(self, *arguments):
        printed = io.StringIO()
        with mock.patch.object(sys, "argv", ["", *arguments]), contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            status = command_line.main()
        return status, printed.getvalue()

    def grade(self, text, *options):
        """Returns each submission's first test."""
        write({"lab.toml": text})
        status, self.printed = self.call("lab.toml", *map(str, Path("class").iterdir()), *options)
        self.assertEqual(status, 0, self.printed)
        self.submissions = json.loads(Path("grades/grades.json").read_text())["submissions"]
        return {submission["name"]: submission["tests"][0] for submission in self.submissions}

    def statuses(self, text, *options):
        return {name: mark["status"] for name, mark in self.grade(text, *options).items()}

    def refusal(self, text, *options):
        write({"lab.toml": text})
        status, printed = self.call("lab.toml", *options)
        self.assertEqual(status, 1, printed)
        return printed


class LabFile(InFolder):
    def test_errors_name_their_line(self):
        write({"x.sy": ""})
        for text, line, words in [
            (RUN + 'biuld = "make"' + TESTS, 2, "did you mean 'build'"),
            ('\nrun = """\n  x {ouput}\n"""' + TESTS, 2, "did you mean 'output'"),
            (RUN + 'build = "{ir}"' + TESTS, 2, "no placeholder {ir}"),
            (RUN + '[limits]\n\n# a\nseconds = "2"' + TESTS, 5, "must be a number"),
            (RUN + "[limits]\nseconds = nan" + TESTS, 3, "must be from"),
            (RUN + "limits.processes = 1.5" + TESTS, 2, "whole number"),
            ("[limits]\n" + RUN + TESTS, 2, "above the first"),
            (RUN + TESTS + TESTS + "weight = -1", 8, "must be from 0"),
            (RUN + TESTS + 'require.opcodes = [\n"add",\n"lod"]', 5, "did you mean 'load'"),
            (RUN + TESTS + 'inputs = "none/*"', 5, "no file matches"),
            (RUN + TESTS + "[[tests]]\nweight = 1", 5, "need 'files'"),
            (RUN + TESTS + "weight = 0", 3, "nothing counts"),
            (RUN + "score = { behaviour = 0, properties = 0, cost = 0 }" + TESTS, 2, "nothing counts"),
            (RUN + 'prove = "yes"' + TESTS, 2, "true or false"),
            (RUN + "llvm_version = 3" + TESTS, 2, "from 7 to"),
            (RUN + 'cost = "time"' + TESTS, 2, '"executed" or'),
            (RUN + "require.filecheck = true" + TESTS, 2, "no test has CHECK"),
            (RUN + 'sandbox = "a \'b"' + TESTS, 2, "cannot be split"),
            (RUN + "format = 2\nfuture = 1" + TESTS, 2, "newer miniopt-grade"),
            (RUN + "name = \u201cx\u201d" + TESTS, 2, "U\\+201C"),
            (RUN + '[[tests]]\nfiles = "x.sy"', 3, "no 'frontend'"),
            ('run = "x"\n[[tests]]\nfiles = "x.sy"', 3, "add x.out"),
            (RUN, 1, "no tests"),
            (TESTS, 1, "needs 'run'"),
            ((RUN + TESTS).encode("utf-16"), 1, "save the file as UTF-8"),
        ]:
            with self.subTest(words):
                self.assertRegex(self.refusal(text), rf"(?s)^lab.toml:{line}(:\d+)?: error: .*{words}")

    def test_as_windows_saves_it(self):
        text = 'run = """\ncat \\\n  {ir}\n:"""' + TESTS
        write({"clean.toml": text, "windows.toml": codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()})
        self.assertEqual(lab_file.read_lab(Path("windows.toml"), None), lab_file.read_lab(Path("clean.toml"), None))

    def test_inputs_and_later_entries(self):
        write({"half.big.in": "", "half.other.ll": "", "half.other.in": "", "half.other.x.in": "",
               "lab.toml": RUN + TESTS + 'weight = 2\n[[tests]]\nfiles = "half.ll"\nhidden = true'})
        tests = lab_file.read_lab(Path("lab.toml"), None)[1]
        self.assertEqual([(test.name, test.weight, test.is_hidden, [path.name for path in test.inputs]) for test in tests],
                         [("half", 2, True, ["half.in", "half.big.in"]), ("half.other", 2, False, ["half.other.in", "half.other.x.in"])])

    def test_the_first_format(self):
        read, [test] = lab_file.read_lab(HERE / "frozen/lab.toml", None)
        self.assertEqual(read.scoring, lab.Scoring(1, 2, 3, 4, 5))
        self.assertEqual(read.judging.options, ("--no-poison", "--weights=contest,phi=0"))
        self.assertEqual((test.limits, test.requirements), (lab.Limits(7, 2, 3, 4), lab.Requirements(True, (), ("sdiv",))))

    def test_a_path_is_one_word_within_any_quotes(self):
        path = Path("a 'b' \"c\" $(echo d) *")
        command = commands.shell_command("""printf '%s|' {lab} "{lab}/x" '{lab}' "it's {lab}" ${unset} $#""", {"lab": path})
        self.assertEqual(subprocess.check_output(command, text=True), f"{path}|{path}/x|{path}|it's {path}|0|")


class Judging(InFolder):
    def test_every_input_counts(self):
        submit(shift=AS_SHIFT)
        self.assertEqual(self.statuses(RUN + TESTS), {"shift": "passed"})
        write({"half.minus.in": codecs.BOM_UTF8 + b"-7\r\n", "half.zero.in": "0"})
        mark = self.grade(RUN + TESTS)["shift"]
        self.assertEqual(mark["status"], "wrong")
        self.assertRegex(mark["message"], '(?s)^inputs/half.minus.in.*"-3".*"-4"')
        self.assertEqual(self.call("lab.toml", "class/shift", "--must-pass")[0], 4)

    def test_proofs(self):
        submit(shift=AS_SHIFT, right=RIGHT)
        marks = self.grade(RUN + 'prove = true\noptions = "--timeout=300"' + TESTS)
        self.assertEqual((marks["right"]["proof"], marks["shift"]["status"]), ("proved", "wrong"))
        self.assertIn("for %x = -1", marks["shift"]["message"])

    def test_without_main(self):
        write({"half.ll": HALF.partition("define i32 @main")[0].replace("  ret", "  %dead = add i32 %x, 1\n  ret")})
        submit(shift=AS_SHIFT, right=RIGHT)
        marks = self.grade(RUN + TESTS)
        self.assertEqual((marks["right"]["cost_before"], marks["right"]["cost_after"], marks["shift"]["status"]), (3, 2, "wrong"))

    def test_llvm_versions(self):
        submit(right=RIGHT, gap=RIGHT + " | sed s/%n/%7/", opaque=RIGHT + "; echo '@p = global ptr null'",
               named=RIGHT + " | sed 's/%n/%ptr/; s/@main() {/& memory: ; ptr/'")
        self.assertEqual(self.statuses(RUN + "llvm_version = 14" + TESTS), dict(right="passed", gap="invalid", opaque="invalid", named="passed"))
        marks = self.statuses(RUN + 'llvm_version = 22\nverifier = "! grep -q %ptr {output}"' + TESTS)
        self.assertEqual(marks, dict(right="passed", gap="passed", opaque="passed", named="invalid"))

    def test_requirements(self):
        write({"half.check": "CHECK-NOT: %dead\n"})
        submit(partly='grep -v %gone "$1"', right=RIGHT)
        marks = self.grade(RUN + 'require = { filecheck = true, opcodes = ["call", "ret", "sdiv"] }' + TESTS)
        self.assertEqual((marks["right"]["status"], marks["partly"]["status"], marks["partly"]["points"]), ("passed", "incomplete", 0.5))
        self.assertRegex(marks["partly"]["message"], "(?s)not allowed: add\n  in @main: %dead.*CHECK line is not met")
        marks = self.grade(RUN + 'reference = "dce"\nrequire.forbidden_opcodes = ["sdiv"]' + TESTS)
        self.assertEqual(marks["right"]["status"], "incomplete")
        self.assertIn("warning: the reference itself", self.printed)

    def test_scores(self):
        submit(lazy='cat "$1"', partly='grep -v %gone "$1"', right=RIGHT, better='miniopt -inline -dce "$1"',
               worse="sed 's/.*%gone.*/& %more = add i32 %n, 2/' \"$1\"")

        def points(text):
            return {name: mark["points"] for name, mark in self.grade(RUN + text + TESTS + "weight = 4").items()}
        self.assertEqual(points('reference = "dce"'), dict(lazy=2, worse=2, partly=3, right=4, better=4))
        self.assertEqual(points('reference = "-dce"\nscore = { behaviour = 0, max_ratio = 1.5, total = 10 }'),
                         dict(lazy=0, worse=0, partly=5, right=10, better=15))
        # Where the reference finds nothing to do, doing nothing is right.
        self.assertEqual(self.statuses(RUN + 'reference = "mem2reg"' + TESTS)["lazy"], "passed")

    def test_idle_work_earns_no_more_than_none(self):
        submit(lazy='cat "$1"', idle="sed 's/.*%gone.*/& %more = add i32 %n, 2/' \"$1\"", right=RIGHT)
        marks = self.grade(RUN + 'reference = "dce"\nrequire.forbidden_opcodes = ["udiv"]\nscore.total = 3' + TESTS)
        self.assertEqual({name: mark["points"] for name, mark in marks.items()}, dict(lazy=1, idle=1, right=3))
        self.assertIn("prints its input earns 1.00 points", self.printed)
        # Meeting a requirement that the test does not meet is work, whatever it saves.
        submit(idle="sed 's/mul i32/xor i32/' \"$1\"")
        marks = self.grade(RUN + 'reference = "dce"\nrequire.forbidden_opcodes = ["mul"]\nscore = { total = 2, behaviour = 0 }' + TESTS)
        self.assertEqual({name: mark["points"] for name, mark in marks.items()}, dict(lazy=0, idle=1, right=2))
        self.assertNotIn("prints its input", self.printed)

    def test_a_wrapped_scalar_is_a_scalar(self):
        kinds = dict(array="[1 x i32]", structure="{ [1 x ptr] }", packed="<{ i8 }>", longer="[2 x i32]", pair="{ i32, i32 }")
        submit(**{name: f"sed 's/.*%gone.*/%slot = alloca {kind}/' \"$1\"" for name, kind in kinds.items()})
        self.assertEqual(self.statuses(RUN + "require.no_scalar_allocas = true" + TESTS),
                         dict(array="incomplete", structure="incomplete", packed="incomplete", longer="passed", pair="passed"))

    def test_an_endless_program_without_an_original(self):
        write({"half.sy": HALF, "half.out": "4\n0\n"})
        submit(endless="sed 's/ret i32 0/br label %ever ever: br label %ever/'")
        text = 'run = "sh {submission}/run"\ntests.files = "*.sy"\n'
        self.assertEqual(self.statuses(text + "judge_limits.seconds = 2"), dict(endless="timed out"))

    def test_a_folder_within_the_folder(self):
        write({"class/\u5f20/lab 2/run": RIGHT, "class/\u5f20/__MACOSX/x": "", "class/ann/run": "exit 1"})
        self.grade(RUN + TESTS)
        self.assertIn("\u5f20: note: all of it lies in the folder 'lab 2'", self.printed)
        self.assertNotIn("ann: note", self.printed)
        self.assertRegex(self.printed, "ann    0.00 .*\n\u5f20     0.00")

    def test_kinds_of_cost(self):
        write({"half.again.in": "2"})
        submit(partly='grep -v %gone "$1"')
        for text, costs in [("", (16, 14, 12)), ('cost = "static"', (8, 7, 6)), ('cost_weights = "default=0, mul=4, add=1"', (10, 2, 0))]:
            mark = self.grade(RUN + 'reference = "dce"\n' + text + TESTS)["partly"]
            self.assertEqual((mark["cost_before"], mark["cost_after"], mark["cost_reference"]), costs)

    def test_runtime_and_arguments(self):
        write({"rt/own.ll": "define i32 @own(i32 %x) {\n  ret i32 %x\n}",
               "half.ll": "declare i32 @own(i32)\ndefine i32 @main(i32 %n, ptr %v) {\n  %r = call i32 @own(i32 %n)\n  ret i32 %r\n}"})
        submit(one="sed 's/ret i32 %r/ret i32 1/' \"$1\"", three="sed 's/ret i32 %r/ret i32 3/' \"$1\"",
               stranger='sed s/@own/@unknown/ "$1"')
        self.assertEqual(self.statuses(RUN + 'runtime = "rt/own.ll"' + TESTS + 'arguments = ["a", "-b"]'),
                         dict(one="wrong", three="passed", stranger="inconclusive"))

    def test_compilers(self):
        write({"half.sy": codecs.BOM_UTF8 + HALF.replace("\n", "\r\n").encode(), "half.in": "-7", "half.out": codecs.BOM_UTF8 + b"-3\r\n0\r\n"})
        submit(right='cmp "$1" "$LOG.ll" && cat', shift=AS_SHIFT, status="sed 's/ret i32 0/ret i32 1/'")
        write({"log.ll": HALF})
        text = 'run = "sh {submission}/run {source} > {output}"\ntests.files = "*.sy"\n'
        marks = self.grade(text)
        self.assertEqual((marks["right"]["status"], marks["right"]["cost_after"]), ("passed", 8))
        self.assertIn('is "-4", but should be "-3"', marks["shift"]["message"])
        self.assertIn("status is 1, but should be 0", marks["status"]["message"])
        Path("half.out").unlink()
        self.assertEqual(self.statuses(text + 'frontend = "miniopt {source}"'), dict(right="passed", shift="wrong", status="wrong"))

    def test_a_bad_test_stops_the_run(self):
        submit(right=RIGHT)
        for source, text, words in [(HALF.replace("%x, 2", "%x, 0"), "", "divided by zero"), ("junk", "", "original.ll:1:"),
                                    (HALF, 'reference = "no-such"', "no-such"), (HALF + "; CHECK: {{(", "require.filecheck = true", "regex")]:
            write({"half.ll": source})
            self.assertRegex(self.refusal(RUN + text + TESTS, "class/right"), f"(?s)half.ll: error: .*{words}")


class Containment(InFolder):
    def test_output_is_a_plain_file(self):
        submit(link='ln -s "$1" "$2"', pipe='mkfifo "$2"', locked='cp "$1" "$2"; mkdir -p a/b; chmod 0 "$2" a/b a')
        self.assertEqual(self.statuses('run = "sh {submission}/run {ir} {output}"' + TESTS), dict(link="invalid", pipe="invalid", locked="unchanged"))
        self.assertEqual(list(Path("grades/state/scratch").iterdir()), [])

    def test_nothing_is_left(self):
        submit(daemon="setsid sh -c 'echo $$ >\"$LOG\"; exec sleep 60' & until [ -s \"$LOG\" ]; do sleep 0.01; done;" + RIGHT,
               group="kill -KILL 0", files="for i in 1 2 3; do head -c 500000 /dev/zero >$i; done;" + RIGHT, vandal='echo >"$1"; echo >"$0"')
        self.assertEqual(self.statuses(RUN + "limits.disk_mib = 1" + TESTS),
                         dict(daemon="passed", group="crashed", files="over limit", vandal="invalid"))
        self.assertFalse(is_running("log"))
        self.assertEqual((Path("half.ll").read_text(), Path("class/vandal/run").read_text()[:4]), (HALF, "echo"))

    def test_the_folder_above_is_not_shared(self):
        submit(**dict.fromkeys("ab", "mkdir ../mine && " + RIGHT))
        self.assertEqual(self.statuses(RUN + 'build = "mkdir ../build"' + TESTS), dict(a="passed", b="passed"))

    def test_a_build_has_limits(self):
        submit(right=RIGHT)
        mark = self.grade(RUN + 'build = "sleep 600"\nbuild_limits.seconds = 0.1' + TESTS)["right"]
        self.assertEqual((mark["status"], mark["message"]), ("build failed", "the build did not end within 0.1 s"))
        mark = self.grade(RUN + 'build = "echo begun; exec yes >big"\nbuild_limits.disk_mib = 1' + TESTS)["right"]
        self.assertEqual(mark["message"], "the build wrote more than 1 MiB\nbegun")

    def test_a_second_thread_is_not_asleep(self):
        program = "import threading\ndef spin():\n  print(flush=True)\n  while True: pass\nthreading.Thread(target=spin).start()"
        with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as child:
            try:
                child.stdout.readline()
                for _ in range(20):  # The first thread wakes a few times before it sleeps for good.
                    wait_until(lambda: ") S " in Path(f"/proc/{child.pid}/stat").read_text())
                    time.sleep(0.005)
                wait_until(lambda: any(process.is_busy for process in processes.descendants() if process.id == child.pid))
            finally:
                child.kill()

    def test_no_formula_after_a_semicolon(self):
        submit(**{"a;=1+1;b": RIGHT})
        self.grade(RUN + TESTS)
        self.assertIn("a;'=1+1;b", Path("grades/grades.csv").read_text(encoding="utf-8"))

    def test_sandbox(self):
        write({"jail": 'test "$1" = "$PWD" && shift && JAILED=1 exec "$@"'})
        submit(right='test "$JAILED" && ' + RIGHT)
        text = RUN + 'build = "test $JAILED"\nsandbox = "sh {lab}/jail {scratch}"' + TESTS
        self.assertEqual(self.statuses(text), dict(right="passed"))
        self.assertEqual(self.statuses(text, "--sandbox", ""), dict(right="build failed"))
        for sandbox in ("false", "true"):
            self.assertIn("the sandbox does not work", self.refusal(text, "--sandbox", sandbox))

    def test_text_stays_text(self):
        names = ["=1+1", "<img src=x>&\"'", "$(touch made); b", "new\nline\x1b[2J", os.fsdecode(b"\xff\xe4\xb8\xad")]
        write({f"class/{name}/run": r"printf '</pre><script>\0\033]0;\377\357\277\277]]>' >&2; exit 1" for name in names})
        marks = self.grade(RUN + TESTS + "hidden = true")
        shown = ["$(touch made); b", "<img src=x>&\"'", "=1+1", r"new\nline\x1b[2J", "\\udcff\u4e2d"]
        self.assertEqual(list(marks), shown)
        message = "it exited with 1\n" r"</pre><script>\x00\x1b]0;\xff\uffff]]>"
        self.assertEqual({mark["message"] for mark in marks.values()}, {message})
        self.assertNotIn("\x1b", self.printed)
        self.assertNotRegex(Path("grades/grades.html").read_text(), "<script|<img")
        for table in ("grades", "pairs"):
            rows = list(csv.DictReader(Path(f"grades/{table}.csv").read_text(encoding="utf-8-sig").splitlines()))
            self.assertEqual([row["submission"] for row in rows], [name.replace("=1", "'=1") for name in shown])
        suites = ElementTree.parse("grades/junit.xml").getroot()
        self.assertEqual([(suite.get("name"), suite.get("failures"), suite.findtext("*/failure")) for suite in suites],
                         [(name, "1", message) for name in shown])
        self.assertEqual(json.loads(Path("grades/gradescope/=1+1/results.json").read_text()), {"score": 0, "tests": [{
            "name": "half", "score": 0, "max_score": 1, "status": "failed", "output": "crashed\n" + message, "output_format": "text",
            "visibility": "after_published"}]})


class Resuming(InFolder):
    def work_for(self, text, *options):
        write({"log": ""})
        self.grade(text, *options)
        return sorted(Path("log").read_text().split())

    def test_only_what_changed(self):
        write({"other.ll": HALF, "other.in": "1", "driver": 'sh "$1/run" "$2"'})
        submit(**{name: f'echo {name} >>"$LOG"; {RIGHT}' for name in "ab"})
        text = 'build = "echo built >>\\"$LOG\\""\nrun = "sh {lab}/driver {submission} {ir}"\nignore = ["*.o"]\n'
        self.assertEqual(self.work_for(text + TESTS), ["a", "a", "b", "b", "built", "built"])
        write({"class/a/x.o": "", "class/a/.git/HEAD": ""})
        self.assertEqual(self.work_for(text + 'reference = "dce"\nscore.total = 7' + TESTS + "weight = 2"), [])
        self.assertEqual([submission["points"] for submission in self.submissions], [7, 7])
        write({"class/a/more": ""})
        self.assertEqual(self.work_for(text + TESTS), ["a", "a", "built"])
        write({"other.in": "2"})
        self.assertEqual(self.work_for(text + TESTS), ["a", "b"])
        write({"driver": 'sh "$1/run" "$2";'})
        self.assertEqual(self.work_for(text + TESTS), ["a", "a", "b", "b"])
        self.assertEqual(len(self.work_for(text + TESTS, "--fresh")), 6)

    def test_a_missing_program_is_tried_again(self):
        submit(right=RIGHT)
        text = RUN + 'build = "\\"$LOG\\""' + TESTS
        self.assertEqual(self.statuses(text), dict(right="build failed"))
        Path("log").symlink_to("/bin/true")
        self.assertEqual(self.statuses(text), dict(right="passed"))

    def test_a_killed_run_is_tried_again(self):
        submit(unlucky='test -e "$LOG" || kill -KILL $$; ' + RIGHT)
        self.assertEqual(self.statuses(RUN + TESTS), dict(unlucky="crashed"))
        write({"log": ""})
        self.assertEqual(self.statuses(RUN + TESTS), dict(unlucky="passed"))

    def test_files_within_a_word(self):
        write({"a.jar": "", "b.jar": "", "c d": "", "e": ""})
        command = """java -cp {lab}/a.jar:{lab}/b.jar:{submission} "{lab}/c d"; sh -c 'cat {lab}/e {ir}'"""
        self.assertEqual([path.name for path in commands.files_named(command, self.folder)], ["a.jar", "b.jar", "c d", "e"])

    def test_a_changed_sandbox_script(self):
        submit(right='test "$JAILED" && ' + RIGHT)
        for jail, status in [('exec "$@"', "crashed"), ('JAILED=1 exec "$@"', "passed")]:
            write({"jail": jail})
            self.assertEqual(self.statuses(RUN + 'sandbox = "sh {lab}/jail"' + TESTS), dict(right=status))

    def test_a_moved_build_is_made_again(self):
        submit(right=RIGHT)
        text = 'build = "ln -s {submission}/run link"\nrun = "sh {submission}/link {ir}"' + TESTS
        write({"lab.toml": text})
        self.assertEqual(self.call("lab.toml", "class/right", "-o", "old", "--must-pass")[0], 0)
        Path("old").rename("grades")
        write({"half.in": "9"})
        self.assertEqual(self.statuses(text), dict(right="passed"))

    def test_own_folder_and_single_files(self):
        write({"run": 'echo ran >>"$LOG.txt"; ' + RIGHT, "lab.toml": RUN + 'ignore = "log.txt"' + TESTS})
        for _ in range(2):
            self.assertIn("half: passed", self.call("lab.toml")[1])
        self.assertEqual(Path("log.txt").read_text(), "ran\n")
        write({"class/ann.sh": RIGHT})
        self.assertEqual(self.statuses('run = "sh {submission}/submission.sh {ir}"' + TESTS), {"ann.sh": "passed"})
        self.assertIn("no submission 'bob'", self.refusal(RUN + TESTS, "bob"))

    def test_signals_end_the_submission(self):
        submit(sleeper='echo $$ >"$LOG.new"; mv "$LOG.new" "$LOG"; exec sleep 600')
        write({"lab.toml": RUN + "limits.seconds = 600" + TESTS})
        command = [BIN / "miniopt-grade", "lab.toml", "class/sleeper"]
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background ignores it, and so would the grader.
        for number, status in [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)]:
            with subprocess.Popen(command, stderr=subprocess.PIPE) as grader:
                wait_until(Path("log").exists)
                self.assertIn("another miniopt-grade", self.call(*command[1:])[1])
                grader.send_signal(number)
                self.assertNotIn(b"Traceback", grader.communicate()[1])
            self.assertEqual(grader.returncode, status)
            wait_until(lambda: not is_running("log"))
            Path("log").unlink()

    def test_saved_states(self):
        with contextlib.closing(sqlite3.connect("saved")) as database:
            database.executescript((HERE / "frozen/state.sql").read_text())
        with contextlib.closing(state.State(Path("saved"))) as saved:
            self.assertEqual(saved.load(("pair", "ann", "loop"), "f", outcome.Outcome), outcome.Outcome(outcome.Status.TIMED_OUT, "m", 3, "", "c"))
            self.assertEqual(saved.load(("test", "loop"), "f", baseline.Baseline), baseline.Baseline(True, 9, 4, "c", "d", 1))
        with contextlib.closing(sqlite3.connect("saved")) as database:
            database.execute("PRAGMA user_version = 1000")
        self.assertRaisesRegex(errors.GradingError, "a newer", state.State, Path("saved"))
        self.assertRaisesRegex(errors.GradingError, "cannot be read", state.State, Path("half.ll"))

    def test_a_strange_folder_is_not_used(self):
        write({"grades/state/scratch/mine": ""})
        self.assertIn("other files", self.refusal(RUN + TESTS))
        self.assertTrue(Path("grades/state/scratch/mine").exists())


unittest.main()
