// Writes the reports that the tests open, with the miniopt that MINIOPT names.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";

assert.ok(process.env.MINIOPT, "MINIOPT must name the program");

export const folder = mkdtempSync(join(tmpdir(), "miniopt-report-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** A path from the project's root. */
export function inProject(path) {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function run(program, ...words) {
  return promisify(execFile)(program, words, { maxBuffer: 1 << 28 });
}

export function save(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

export async function compile(name, source, ...flags) {
  const output = join(folder, `${name}.ll`);
  await run("clang-22", "-S", "-emit-llvm", "-fno-discard-value-names", "-w", ...flags, source, "-o", output);
  return output;
}

/** With no PATH, since a report needs no other program. */
export async function report(name, input, ...flags) {
  const path = join(folder, `${name}.html`);
  const words = [input, "-disable-output", `--report=${path}`, ...flags];
  const env = { ...process.env, PATH: "/nowhere" };
  const { stdout, stderr } = await promisify(execFile)(process.env.MINIOPT, words, {
    env,
    maxBuffer: 1 << 28,
  });
  return { path, url: pathToFileURL(path).href, stdout, stderr };
}

function repeat(count, lineOf) {
  return Array.from({ length: count }, (_, index) => lineOf(index)).join("\n");
}

/** A chain of 1,000 blocks. `%far` is defined in the first and used in two, and every 250th has dead code. */
export function longFunction() {
  const block = (index) =>
    [
      `b${index}:`,
      `  %v${index + 1} = add i32 %v${index}, ${index === 600 || index === 999 ? "%far" : 1}`,
      ...(index % 250 === 100 ? [`  %dead${index} = mul i32 %v${index}, 3`] : []),
      `  %c${index} = icmp eq i32 %v${index + 1}, 0`,
      `  br i1 %c${index}, label %b1000, label %b${index + 1}`,
    ].join("\n");
  const start = "define i32 @main(i32 %v0) {\nentry:\n  %far = xor i32 %v0, 7\n  br label %b0";
  return `${start}\n${repeat(1000, block)}\nb1000:\n  ret i32 0\n}\n`;
}

/** Each of its instructions is dead, and has a name of that many characters. */
export function deadFunction(name, instructions, nameLength = 1) {
  const line = (index) => `  %${"v".repeat(nameLength)}${index} = add i32 %x, ${index}`;
  return `define i32 @${name}(i32 %x) {\n${repeat(instructions - 1, line)}\n  ret i32 %x\n}\n`;
}

/** Loads, sums and stores, as an unrolled program has before any pass. */
export function straightFunction(instructions) {
  const statement = (index) =>
    [
      `  %old${index} = load i32, ptr %sum`,
      `  %term${index} = call i32 @next(i32 %old${index})`,
      `  %new${index} = add i32 %old${index}, %term${index}`,
      `  store i32 %new${index}, ptr %sum`,
    ].join("\n");
  const start = "declare i32 @next(i32)\ndefine void @main() {\n  %sum = alloca i32\n  store i32 0, ptr %sum";
  return `${start}\n${repeat(instructions / 4, statement)}\n  ret void\n}\n`;
}
