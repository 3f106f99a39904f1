// Installs the npm package outside the checkout, and uses it from a shell.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

const folder = mkdtempSync(join(tmpdir(), "miniopt-"));

/** `miniopt` is the package's command, and `$MINIOPT` the native one. */
function shell(command) {
  const env = { ...process.env, PATH: `${folder}/node_modules/.bin:${process.env.PATH}` };
  return spawnSync("bash", ["-o", "pipefail", "-c", command], { cwd: folder, env, encoding: "utf8" });
}

function outputOf(command) {
  const { status, stdout, stderr } = shell(command);
  assert.equal(status, 0, stderr);
  return stdout;
}

function assertAsNative(words) {
  const [own, native] = ["miniopt", "$MINIOPT"].map((program) => {
    const { status, stdout, stderr } = shell(words.replace("MINIOPT", program));
    return { status, stdout, stderr };
  });
  assert.deepEqual(own, native);
  return own;
}

before(() => {
  cpSync(new URL("../../examples", import.meta.url), folder, { recursive: true });
  outputOf("npm install --prefix . --offline --no-audit --no-fund $MINIOPT_WEB/miniopt-*.tgz");
});
after(() => rmSync(folder, { recursive: true }));

test("npx finds it", () => {
  const own = outputOf("npx --offline miniopt -mem2reg five_lines.ll");
  assert.equal(own, outputOf("$MINIOPT -mem2reg five_lines.ll"));
});

test("it has the licences of what is compiled into it", () => {
  assert.match(
    outputOf("cat node_modules/miniopt/wasm/licences.txt"),
    /The Abseil Authors.*Emscripten.*musl/s,
  );
});

test("files, with any name and more threads than it has", () => {
  const command = "cp five_lines.ll 'é 1.ll' && MINIOPT -O2 -j4 'é 1.ll' -o \"$PWD/é 2.ll\" && cat 'é 2.ll'";
  assert.match(assertAsNative(`${command} && rm 'é 2.ll'`).stdout, /define/);
});

test("pipes, also by name", () => {
  assert.match(assertAsNative("(sleep 0.3; cat five_lines.ll) | MINIOPT -O2 | cat").stdout, /define/);
  assert.match(outputOf("miniopt -O2 <(cat five_lines.ll) -o /dev/stdout | cat"), /define/);
});

test("a pipe that is non-blocking, or closed early", () => {
  const unblock = "python3 -c 'import os; os.set_blocking(0, False)'";
  assert.match(outputOf(`(sleep 1; cat five_lines.ll) | (${unblock}; miniopt)`), /define/);
  const long = "seq 30000 | sed 's/.*/@g& = global i32 0/'";
  assert.equal(assertAsNative(`${long} | MINIOPT | head -c 1`).stderr, "");
});

test("errors have their places and statuses, and no colour in a pipe", () => {
  assert.equal(assertAsNative("echo 'define i32 @f() { ret i8 1 }' | MINIOPT").status, 1);
  assert.equal(assertAsNative("MINIOPT missing.ll").status, 1);
  assert.equal(assertAsNative("MINIOPT five_lines.ll -o missing/x.ll").status, 1);
  assert.equal(assertAsNative("MINIOPT -mem2rag five_lines.ll").status, 2);
});

test("running a program on its input", () => {
  assert.match(assertAsNative("echo 1 | MINIOPT -O2 --run --profile course_tests/behaves.ll").stdout, /^23/);
});

test("other programs, for proofs and bitcode", () => {
  assert.match(outputOf("miniopt --prove -mem2reg five_lines.ll -disable-output 2>&1"), /@main: proved/);
  assert.match(outputOf("llvm-as-22 five_lines.ll -o - | miniopt -O2"), /define/);
});

test("a plugin is refused with the reason", () => {
  assert.match(shell("miniopt -load-pass-plugin=sum.c five_lines.ll").stderr, /npm package load no plugins/);
});
