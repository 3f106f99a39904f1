// The viewer works its analyses out from the text. Here they are compared with miniopt's own, without a browser.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  compile,
  deadFunction,
  folder,
  inProject,
  report,
  run,
  save,
  straightFunction,
} from "./report_inputs.js";

const MODULES = ["history", "model/locate", "layout/layout", "panels/graph_shapes"];
const entry = save(
  "model.ts",
  MODULES.map((name) => `export * from ${JSON.stringify(inProject(`web/viewer/${name}`))};`).join("\n"),
);
await run("esbuild", entry, "--bundle", "--format=esm", `--outfile=${folder}/model.mjs`);
const { historyOfReport, locate, layOut, flowGraphOf, dominatorGraphOf } = await import(
  pathToFileURL(`${folder}/model.mjs`)
);

const historyOf = ({ path }) => historyOfReport(readFileSync(path, "utf8"));
const textOf = (scene) => scene.diff.filter(({ kind }) => kind !== "removed").map(({ text }) => text);

function lastScene(history, name) {
  const { steps } = history.functions.find((subject) => subject.name === name);
  return locate(history, { function: name, step: steps.length - 1 });
}

/** Each gives the viewer's answer, and then miniopt's in the same form. */
const ANSWERS = {
  domtree(scene, nameOf, { blocks, outside }) {
    const tree = scene.dominators();
    const own = scene
      .blocks()
      .map(({ name }, block) => [name, tree.isReachable(block) && nameOf(tree.parents[block])]);
    const theirs = [
      ...blocks.map(({ block, parent }) => [block, parent]),
      ...outside.map((block) => [block, false]),
    ];
    return [new Map(own), new Map(theirs)];
  },
  loops(scene, nameOf, { loops }) {
    const describe = (name) => (loop) => [
      name(loop.header),
      [loop.depth, ...[loop.blocks, loop.latches, loop.exits].map((some) => new Set([...some].map(name)))],
    ];
    return [new Map(scene.loops().all.map(describe(nameOf))), new Map(loops.map(describe(String)))];
  },
  liveness(scene, nameOf, { blocks }) {
    return [scene.liveness().map((live, block) => ({ block: nameOf(block), ...live })), blocks];
  },
  ir(scene, _, { text }) {
    const isInstruction = (line) => line.startsWith(" ") && !line.includes("#dbg_");
    const theirs = text.split("\n").map((line) => line.replace(/, !dbg !\w+/, ""));
    return [textOf(scene).filter(isInstruction), theirs.filter(isInstruction)];
  },
};

/** Points along a path of the layout, without the arrow's head. */
function pointsOn(path) {
  const points = [];
  for (const [, command, list] of path.slice(0, path.lastIndexOf("M")).matchAll(/([MCV])([^MCV]+)/g)) {
    const numbers = list.split(/[ ,]/).map(Number);
    const [x, y] = points.at(-1) ?? numbers;
    const [x1, y1, x2, y2, x3, y3] = command === "C" ? numbers : [x, y, x, y, x, numbers.at(-1)];
    const steps = command === "V" ? Math.ceil(Math.abs(y3 - y) / 4) + 1 : 10;
    for (let step = 1; step <= steps; ++step) {
      const t = step / steps;
      const mix = (a, b, c, d) =>
        (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t * t * c + t ** 3 * d;
      points.push([mix(x, x1, x2, x3), mix(y, y1, y2, y3)]);
    }
  }
  return points;
}

function assertTidy(graph, what) {
  const { nodes, edges, width, height } = layOut(graph);
  assert.equal(edges.length, graph.successors.flat().length, what);
  for (const box of nodes) {
    const touches = (other) => other.top === box.top && other.left <= box.right && box.left <= other.right;
    assert.equal(nodes.filter(touches).length, 1, `boxes overlap in ${what}`);
  }
  for (const edge of edges) {
    const isTouched = ([x, y]) => edge.touches({ left: x - 1, right: x + 1, top: y - 1, bottom: y + 1 });
    assert.ok(pointsOn(edge.path()).every(isTouched), `a part of an edge would not be drawn in ${what}`);
  }
  for (const [x, y] of edges.flatMap((edge) => pointsOn(edge.path()))) {
    const isInside = (box) => box.left < x && x < box.right && box.top + 0.1 < y && y < box.bottom - 0.1;
    assert.ok(!nodes.some(isInside), `an edge meets a box in ${what}`);
    assert.ok(x >= 0 && x <= width && y >= 0 && y <= height, `an edge leaves the picture in ${what}`);
  }
}

const PRINTERS = Object.keys(ANSWERS).map((name) => `print<${name};json>`);
const sum = await compile("sum", inProject("web/test/inputs/sum.c"), "-g");
const CASES = [
  [inProject("web/test/inputs/shapes.ll")],
  [inProject("test/lit/explain/Inputs/hostile.ll"), "mem2reg"],
  [sum],
  [sum, "default<O3>"],
  [await compile("bytecode", inProject("test/programs/bytecode.c"), "-fdiscard-value-names"), "default<O2>"],
  [await compile("machine", inProject("test/programs/state_machine.c"), "-g"), "default<O2>"],
];

for (const [input, ...passes] of CASES) {
  test(`the analyses of ${input.split("/").at(-1)} are miniopt's, after [${passes}]`, async () => {
    const written = await report("model", input, "-analyze", `-passes=${[...passes, ...PRINTERS]}`);
    const history = historyOf(written);
    const answers = written.stdout.trim().split("\n").map(JSON.parse);
    assert.deepEqual(new Set(answers.map(({ analysis }) => analysis)), new Set(Object.keys(ANSWERS)));
    for (const answer of answers.filter((each) => each.function !== null)) {
      const scene = lastScene(history, answer.function);
      const nameOf = (block) => scene.blocks()[block]?.name ?? null;
      assert.deepEqual(...ANSWERS[answer.analysis](scene, nameOf, answer));
      if (answer.analysis !== "ir") continue;
      assertTidy(flowGraphOf(scene), answer.function);
      assertTidy(dominatorGraphOf(scene), `the tree of ${answer.function}`);
    }
  });
}

test("a loop's exit is drawn below all of the loop", async () => {
  const scene = locate(historyOf(await report("exits", sum)), { function: "@scale" });
  const { nodes } = layOut(flowGraphOf(scene));
  assert.equal(scene.loops().all.length, 2);
  for (const { blocks, exits } of scene.loops().all) {
    for (const block of blocks) assert.ok(nodes[block].top < nodes[exits[0]].top);
  }
});

test("a branch is turned round if that saves a crossing", () => {
  // Node 2 also leads to 5, whose lane from 0 is on the left. So 1's edge to 4 must not be between them.
  const successors = [[5, 1], [4, 2], [5, 3], [4], [5], []];
  const { nodes, edges } = layOut({ successors, widths: successors.map(() => 40), loops: [] });
  const laneOf = (from, to) =>
    Number(/([-\d]+),\d+V/.exec(edges.find((edge) => edge.from === from && edge.to === to).path())[1]);
  assert.notEqual(laneOf(0, 5) < nodes[2].left, laneOf(1, 4) < nodes[2].left);
});

test("a function that a pass makes has a history", async () => {
  const source = `
    __attribute__((noinline)) static int apply(int (*f)(int), int n) { int s = 0; while (n--) s += f(n); return s; }
    static int twice(int x) { return 2 * x; }
    int other(int);
    int main(int n, char** v) { return apply(twice, n) + apply(other, n); }`;
  const input = await compile("copies", save("copies.c", source), "-O2", "-Xclang", "-disable-llvm-passes");
  const history = historyOf(await report("copies", input, "-O3"));
  const made = history.functions.find(({ name }) => name.startsWith("@apply."));
  assert.deepEqual(locate(history, { function: made.name, step: 0 }).diff, []);
  assert.equal(locate(history, { function: made.name }).step.name, "function-specialization");
  assert.match(textOf(lastScene(history, made.name))[0], /^define .*@apply\./);
});

test("one function of 64,000 instructions makes a small report", async () => {
  const written = await report("straight", save("straight.ll", straightFunction(64000)), "-mem2reg", "-dce");
  assert.ok(statSync(written.path).size < 5e6);
  assert.equal(lastScene(historyOf(written), "@main").step.size, 32000);
});

test("what exceeds a limit is named, unless it was asked for", async () => {
  const functions = [
    deadFunction("main", 80, 1e5),
    deadFunction("second", 65, 1e5),
    deadFunction("third", 50, 1e5),
  ];
  const input = save("wordy.ll", functions.join(""));
  const written = await report("wordy", input, "-dce", "-instcombine");
  assert.match(written.stderr, /leaves out 1 function: @second\./);
  assert.match(written.stderr, /shows the last 2 steps of @main as one/);
  assert.ok(statSync(written.path).size < 15e6);
  const history = historyOf(written);
  assert.deepEqual(history.leftOut, ["@second"]);
  const { step } = lastScene(history, "@main");
  assert.deepEqual([step.name, step.size], ["2 more passes", 1]);
  assert.match(step.summary, /dce, instcombine$/);

  const chosen = await report("wordy", input, "-dce", "-instcombine", "-filter-print-funcs=main,second");
  assert.equal(chosen.stderr, "");
  assert.deepEqual(
    historyOf(chosen).functions.map(({ steps }) => steps.length),
    [3, 3],
  );
});
