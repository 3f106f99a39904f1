"""The rule of scripts/mutate on snippets, and whole runs on a project of one function."""
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))

from harness.mutation.guards import find_guards  # noqa: E402


def mutants_of(body, head="Value* rewrite()"):
    return [f"{guard.text}={int(guard.forced)}" for guard in find_guards(f"{head} {{ {body} }}")]


class Rule(unittest.TestCase):
    def test_each_operand_before_a_refusal(self):
        for refusal in ("return nullptr;", "return {};", "return Change::None;", 'return "too large";', "continue;", "break;",
                        '{ context.missed(x, "no"); return std::nullopt; }', "x->dropFlags(all);"):
            self.assertEqual(mutants_of(f"if (a || b < c) {refusal}"), ["a=0", "b < c=0"], refusal)

    def test_each_conjunct_before_an_action(self):
        self.assertEqual(mutants_of("if (a && (b || c) && !(d || e)) x->erase();"), ["a=1", "b || c=1", "d=0", "e=0"])

    def test_conjunction_before_a_refusal(self):
        self.assertEqual(mutants_of("if (a && b) return nullptr;"), ["a && b=0"])
        self.assertEqual(mutants_of("if (a && b) continue;"), ["a && b=0", "a=1", "b=1"])

    def test_lone_condition_before_an_action(self):
        self.assertEqual(mutants_of("if (canHoist(x)) hoist(x); else if (x->is(Opcode::Load)) visit(x);"), ["canHoist(x)=1"])

    def test_name_of_a_predicate_gives_the_direction(self):
        body = "if (a) return true; return b || (c && d);"
        self.assertEqual(mutants_of(body, "bool isSafe()"), ["a=1", "c=1", "d=1"])
        self.assertEqual(mutants_of(body, "bool Aliases::mayAlias() const"), ["a=0", "b=0", "c && d=0"])
        self.assertEqual(mutants_of("if (a || b) return x;", "Value* findObstacle()"), ["a=0", "b=0"])

    def test_use_of_a_name_gives_the_direction(self):
        self.assertEqual(mutants_of("const bool odd = a || b; if (odd) return nullptr;"), ["a=0", "b=0", "odd=0"])
        self.assertEqual(mutants_of("auto odd = [&](int x) { return a || b; }; if (none_of(xs, odd)) act();"),
                         ["a=0", "b=0", "none_of(xs, odd)=1"])

    def test_choice(self):
        self.assertEqual(mutants_of("return a && b ? x : nullptr;"), ["a=1", "b=1"])
        self.assertEqual(mutants_of("return a || b ? nullptr : x;"), ["a=0", "b=0"])

    def test_what_is_no_condition(self):
        self.assertEqual(mutants_of('if constexpr (a && b) f("c && d"); /* e && f */ for (auto&& x : xs) g(x); auto&& y = h();'), [])

    def test_repeated_conditions_have_names_of_their_own(self):
        guards = find_guards("void f() { if (a) return; g();\nif (a) return; }")
        self.assertEqual([(guard.line, guard.description) for guard in guards], [(1, "f: a => false"), (2, "f: a => false #2")])

    def test_guards_of_the_tree(self):
        listed = subprocess.run([ROOT / "scripts/mutate", "--list"], capture_output=True, text=True)
        self.assertEqual(listed.returncode, 0, listed.stdout.partition("\n\n")[0][:5000] + listed.stderr)
        self.assertRegex(listed.stdout, r"tailcallelim.cpp:\d+: \w+: !isCommutative\(.*\) => false")


PROJECT = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.25)
        project(small CXX)
        set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
        set(CMAKE_RUNTIME_OUTPUT_DIRECTORY bin)
        add_library(passes STATIC src/transforms/halve.cpp)
        target_include_directories(passes PUBLIC src)
        add_executable(miniopt main.cpp)
        target_link_libraries(miniopt passes)""",
    "main.cpp": """
        #include <cstdio>
        int halve(int);
        int main() { int n; return std::scanf("%d", &n) != 1 || std::printf("%d\\n", halve(n)) < 0; }""",
    "src/analysis/obstacle.h": 'inline const char* findObstacle(int n) { return n == 6 ? "six" : nullptr; }',
    "src/transforms/halve.cpp": """#include "analysis/obstacle.h"
        int halve(int n) {
          if (n % 2 != 0 || n > 100 || n == 0) return 0;
          if (const char* reason = findObstacle(n)) return 0;
          if (n == 8) return 0;
          return n / 2 + 0 * *(n != 8 ? &n : static_cast<volatile int*>(0));
        }""",
    "test/lit/passes/halve.test": """
        RUN: echo 3 | miniopt | grep -x 0
        RUN: echo 0 | miniopt | grep -x 0
        RUN: echo 6 | miniopt > %t
        RUN: grep -x 0 %t
        RUN: echo 8 | miniopt | grep -x 0""",
    "test/lit/passes/broken.test": "RUN: echo 102 | miniopt | grep -x 7",
}

# Only an assertion can catch these mutants: one in libstdc++, and a plain one like those of Abseil.
UNCHECKED_READS = {
    "CMakeLists.txt": PROJECT["CMakeLists.txt"] + "\ntarget_precompile_headers(passes PRIVATE <cassert> <optional>)",
    "main.cpp": PROJECT["main.cpp"],
    "src/transforms/halve.cpp": """
        int halve(int n) {
          const std::optional<int> even = n % 2 == 0 ? std::optional(n) : std::optional<int>();
          if (!even) return 0;
          if (n == 2) return 0;
          assert(n != 2);
          return 0 * *even;
        }""",
    "test/lit/passes/halve.test": "RUN: echo 3 | miniopt\nRUN: echo 2 | miniopt",
}


class Campaign(unittest.TestCase):
    def make_project(self, files):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        for name, text in files.items():
            self.write(name, text)
        shutil.copytree(ROOT / "scripts", self.root / "scripts")
        shutil.copy(ROOT / "test/lit/lit.cfg.py", self.root / "test/lit")

    def configure(self, *options):
        subprocess.run(["cmake", "-B", "build", "-G", "Ninja", *options], cwd=self.root, check=True, capture_output=True)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def mutate(self, status, *arguments):
        result = subprocess.run([self.root / "scripts/mutate", *arguments], capture_output=True, text=True, cwd=self.root)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout + result.stderr

    def test_assertions_are_on_despite_a_precompiled_header(self):
        for compiler in ("g++", "clang++-22"):
            with self.subTest(compiler):
                self.make_project(UNCHECKED_READS)
                self.configure(f"-DCMAKE_CXX_COMPILER={compiler}", "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_FLAGS=-Werror")
                self.assertRegex(self.mutate(0), r"total +2 +2 +2 +0 +0 +100.0%")

    def test_from_survivors_to_none(self):
        self.make_project(PROJECT)
        self.assertIn("is not a build folder", self.mutate(2))
        self.configure()

        output = self.mutate(1)
        self.assertIn("are not used:\npasses/broken.test", output)
        self.assertIn("Survivors:\nsrc/transforms/halve.cpp:3: halve: n > 100 => false  [never triggered]\n"
                      "src/transforms/halve.cpp:3: halve: n == 0 => false  [triggered]\n\n", output)
        self.assertRegex(output, r"total +6 +4 +1 +0 +2 +66.7%")

        self.write("test/lit/guards/large.test", "RUN: echo 102 | miniopt | grep -x 0")
        self.write("test/mutation/transforms.txt", "transforms/halve.cpp: halve: n == 0 => false\n  time: half of it is zero\n")
        output = self.mutate(1)
        self.assertIn("Trying 2 mutants", output)
        self.assertRegex(output, r"total +6 +5 +1 +1 +0 +83.3%")

        self.assertRegex(self.mutate(0, "--fresh", "src/analysis"), r"obstacle.h +1 +1 +0 +0 +0 +100.0%")

        self.mutate(0, "--list")
        self.write("src/transforms/halve.cpp", PROJECT["src/transforms/halve.cpp"].replace(" || n == 0", ""))
        self.assertIn("transforms.txt:1: stale", self.mutate(1, "--list"))
        self.write("test/mutation/transforms.txt", "transforms/halve.cpp: halve: n == 8 => false\n  who knows\n")
        self.assertIn("transforms.txt:1: the next line must be", self.mutate(1, "--list"))
        self.write("test/mutation/transforms.txt", "transforms/halve.cpp: halve: n == 8 => false\n  unit: Halve.Eight; no input is 8\n")
        self.assertIn("transforms.txt:1: 'unit:' must be followed", self.mutate(1, "--list"))
        self.write("test/unit/halve_test.cpp", "TEST(Halve, Eight) {}")
        self.mutate(0, "--list")
        self.write("test/mutation/transforms.txt", "")
        self.assertRegex(self.mutate(0), r"total +5 +5 +1 +0 +0 +100.0%")


unittest.main()
