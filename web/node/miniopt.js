#!/usr/bin/env node
// Runs the WebAssembly build as a command, on this host's files, pipes and programs.
import { spawnSync } from "node:child_process";
import { fstatSync, writeSync } from "node:fs";
import { constants } from "node:os";
import { isatty } from "node:tty";
import createMiniopt from "./wasm/miniopt.js";

const OWN_FAULT = 3;
const STANDARD_ERROR = 2;
// Emscripten's numbers, which are not the host's.
const TRY_AGAIN = 6;
const BROKEN_PIPE = 64;
const APPEND = 1024;
// Node's timers hold no more.
const LONGEST_MILLISECONDS = 2 ** 31 - 1;

/**
 * What `runProgram` in src/support/subprocess.cpp calls.
 * @param {string[]} command
 * @param {Uint8Array} input
 * @param {number} milliseconds
 */
function runProgram([name, ...words], input, milliseconds) {
  const timeout = Math.min(Math.max(1, Math.ceil(milliseconds)), LONGEST_MILLISECONDS);
  const result = spawnSync(name, words, { input, timeout, killSignal: "SIGKILL", maxBuffer: Infinity });
  if (!result.pid) return null;
  return { succeeded: result.status === 0, output: result.stdout, errors: result.stderr };
}

/**
 * Another process may have made a shared pipe or terminal non-blocking.
 * @param {import("./wasm/miniopt.js").Transfer} transfer
 * @returns {import("./wasm/miniopt.js").Transfer}
 */
function waiting(transfer) {
  const neverNotified = new Int32Array(new SharedArrayBuffer(4));
  return (...parameters) => {
    for (;;) {
      try {
        return transfer(...parameters);
      } catch (error) {
        const { errno } = /** @type {{errno?: number}} */ (error);
        // Node ignores the signal that ends a native program quietly, as in `miniopt x.ll | head`.
        if (errno === BROKEN_PIPE) process.exit(128 + constants.signals.SIGPIPE);
        if (errno !== TRY_AGAIN) throw error;
        Atomics.wait(neverNotified, 0, 0, 1);
      }
    }
  };
}

/**
 * Emscripten takes the standard streams for terminals, and all that it opens for regular files.
 * @param {import("./wasm/miniopt.js").FileSystem} files
 */
function supportPipes(files) {
  for (const descriptor of [0, 1, 2]) files.streams[descriptor].tty = isatty(descriptor);
  const open = files.open;
  files.open = (...parameters) => {
    const stream = open(...parameters);
    const status = fstatSync(stream.nfd);
    if (!status.isFile() && !status.isDirectory()) {
      stream.seekable = false;
      stream.flags &= ~APPEND;
    }
    return stream;
  };
  files.read = waiting(files.read);
  files.write = waiting(files.write);
}

// miniopt takes paths apart at slashes, which Windows accepts too.
const words = process.argv
  .slice(2)
  .map((word) => (process.platform === "win32" ? word.replaceAll("\\", "/") : word));
const program = await createMiniopt({
  noInitialRun: true,
  thisProgram: "miniopt",
  runProgram,
  preRun: [({ ENV }) => Object.assign(ENV, process.env)],
});
supportPipes(program.FS);
try {
  process.exitCode = program.callMain(words);
} catch (error) {
  writeSync(STANDARD_ERROR, `miniopt: internal error: crashed: ${error}\n`);
  process.exitCode = OWN_FAULT;
}
