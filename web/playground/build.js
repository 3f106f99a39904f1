// Usage: node build.js WASM_FOLDER OUTPUT_FOLDER
// Makes the playground's static folder from miniopt.js and miniopt.wasm. It needs esbuild on PATH.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const HERE = dirname(fileURLToPath(import.meta.url));
if (process.argv.length !== 4) {
  console.error("Usage: node build.js WASM_FOLDER OUTPUT_FOLDER");
  process.exit(2);
}
const [wasmFolder, folder] = process.argv.slice(2).map((path) => resolve(path));

/** Returns the paths of the files that went into it. */
function bundle(entry, output, ...options) {
  const inputs = join(folder, "inputs.json");
  const common = ["--bundle", "--minify", "--target=es2022", "--log-level=warning", `--metafile=${inputs}`];
  execFileSync("esbuild", [entry, `--outfile=${join(folder, output)}`, ...common, ...options], {
    cwd: HERE,
    stdio: "inherit",
  });
  const paths = Object.keys(JSON.parse(readFileSync(inputs, "utf8")).inputs);
  rmSync(inputs);
  return paths;
}

function licencesOf(paths) {
  const packages = paths.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return [...new Set(packages)].sort().map((path) => {
    const { name, version } = JSON.parse(readFileSync(resolve(HERE, path, "package.json"), "utf8"));
    return `${name} ${version}\n\n${readFileSync(resolve(HERE, path, "LICENSE"), "utf8")}`;
  });
}

mkdirSync(folder, { recursive: true });
copyFileSync(join(wasmFolder, "miniopt.wasm"), join(folder, "miniopt.wasm"));
// Not a module, which could not even say that it was opened from a file.
const bundled = bundle("main.ts", "main.js", "--format=iife", "--loader:.ll=text");
bundle("playground.css", "playground.css");
bundle("worker.ts", "worker.js", "--format=esm", `--alias:miniopt=${join(wasmFolder, "miniopt.js")}`);

const licences = [
  "main.js holds these packages, under these licences.\n",
  ...licencesOf(bundled),
  "miniopt.wasm and worker.js hold parts of Abseil, CLI11, {fmt}, nlohmann/json, Emscripten, musl and libc++.\n",
  readFileSync(join(wasmFolder, "licences.txt"), "utf8"),
];
writeFileSync(join(folder, "licences.txt"), licences.join(`\n${"-".repeat(80)}\n`));

const hash = createHash("sha256");
for (const name of ["miniopt.wasm", "main.js", "worker.js", "playground.css"])
  hash.update(readFileSync(join(folder, name)));
const page = readFileSync(join(HERE, "index.html"), "utf8");
writeFileSync(join(folder, "index.html"), page.replaceAll("?BUILD", `?${hash.digest("hex").slice(0, 12)}`));
