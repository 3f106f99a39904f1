// The WebAssembly build has another compiler, C++ library and width of pointers. None of that may show.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const WASM = join(process.env.MINIOPT_WEB, "web/wasm");
const LEVELS = ["-O0", "-O1", "-O2", "-O3", "-Os", "-Oz", "--whole-program -O3", "-passes=lab"];
const LANGUAGE_FLAGS = { ".c": [], ".cpp": [], ".sy": ["-x", "c", "-include", join(ROOT, "runtime/sysy.h")] };

const glue = readFileSync(join(WASM, "miniopt.js"), "base64");
const { default: createMiniopt } = await import(`data:text/javascript;base64,${glue}`);
const compiled = await WebAssembly.compile(readFileSync(join(WASM, "miniopt.wasm")));

function irOf(path, ...flags) {
  if (extname(path) === ".ll") return readFileSync(path);
  const words = [...LANGUAGE_FLAGS[extname(path)], ...flags, "-w", "-S", "-emit-llvm", "-o", "-", path];
  return execFileSync("clang-22", words, { maxBuffer: Infinity });
}

async function inWebAssembly(ir, words) {
  const program = await createMiniopt({
    noInitialRun: true,
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(compiled, imports)),
    preRun: [({ FS }) => FS.writeFile("input.ll", ir)],
  });
  program.FS.close(program.FS.streams[0]);
  program.FS.open("input.ll", "r");
  assert.equal(program.callMain([...words, "-o", "output.ll"]), 0);
  return program.FS.readFile("output.ll");
}

async function assertSameAtEveryLevel(ir) {
  for (const level of LEVELS) {
    const words = ["-w", ...level.split(" ")];
    const native = spawnSync(process.env.MINIOPT, words, { input: ir, maxBuffer: Infinity });
    assert.equal(native.status, 0);
    assert.ok(native.stdout.equals(await inWebAssembly(ir, words)), `${level} differs`);
  }
}

const programs = join(ROOT, "test/programs");
for (const name of readdirSync(programs).filter((file) => /\.(c|cpp|sy|ll)$/.test(file)))
  test(name, () => assertSameAtEveryLevel(irOf(join(programs, name), "-g")));

test("duktape", () => assertSameAtEveryLevel(irOf(join(ROOT, "test/real/duktape.c"))));
