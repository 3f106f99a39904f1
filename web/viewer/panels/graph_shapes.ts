// The two graphs of a function, and how their nodes and edges look.
import { classes, shape } from "../dom";
import type { Graph } from "../layout/graph";
import { type Box, type Edge, NODE_HEIGHT } from "../layout/layout";
import type { Block } from "../model/flow";
import type { Scene } from "../model/scene";

// Of the font in graph.css.
const CHARACTER_WIDTH = 7.25;
const PADDING = 9;
// A longer name would make its box wider than the rest of the graph. It loses its middle, since names of
// inlined blocks differ at the end.
const LONGEST_NAME = 26;

function captionOf({ name }: Block, index: number): string {
  if (/^%\d+$/.test(name)) return index === 0 ? `${name} (entry)` : name;
  const bare = name.slice(1);
  const half = LONGEST_NAME / 2;
  return bare.length > LONGEST_NAME ? `${bare.slice(0, half - 1)}…${bare.slice(-half)}` : bare;
}

function widthsOf(blocks: Block[]): number[] {
  return blocks.map(
    (block, index) => 2 * (Math.ceil((captionOf(block, index).length * CHARACTER_WIDTH) / 2) + PADDING),
  );
}

export function flowGraphOf(scene: Scene): Graph {
  const { all, innermost } = scene.loops();
  // A loop's way back runs on its left, so its exits go to the right.
  const successors = scene.blocks().map((block, index) => {
    const loop = innermost[index];
    if (!loop || block.successors.length < 2) return block.successors;
    const leaves = (to: number): number => Number(!loop.blocks.has(to));
    return block.successors.toSorted((first, second) => leaves(first) - leaves(second));
  });
  const loops = all.map(({ header, latches, exits }) => ({ header, latches, exits }));
  return { successors, loops, widths: widthsOf(scene.blocks()) };
}

export function dominatorGraphOf(scene: Scene): Graph {
  const successors = scene.blocks().map((): number[] => []);
  scene.dominators().parents.forEach((parent, block) => successors[parent]?.push(block));
  return { successors, loops: [], widths: widthsOf(scene.blocks()) };
}

export function drawEdge(edge: Edge, branch?: Block): SVGElement {
  const isTrue = branch?.isConditional === true && branch.successors[0] === edge.to;
  const isFalse = branch?.isConditional === true && !isTrue;
  const kinds = classes({ edge: true, true: isTrue, false: isFalse, back: edge.goesBack });
  return shape("path", { class: kinds, d: edge.path(), "data-edge": `${edge.from} ${edge.to}` });
}

export interface Marks {
  isCurrent: boolean;
  /** What it does with the followed value. */
  defines: boolean;
  uses: boolean;
}

export function drawNode(scene: Scene, index: number, box: Box, marks: Marks, hasText: boolean): SVGElement {
  const block = scene.blocks()[index];
  const loop = scene.loops().innermost[index];
  const isUnreachable = !scene.dominators().isReachable(index);
  const label = classes({
    [block.name]: true,
    [`(at loop depth ${loop?.depth})`]: loop !== undefined,
    "(changed)": block.isChanged,
    "(unreachable)": isUnreachable,
    "(defines the value)": marks.defines,
    "(uses the value)": marks.uses,
  });
  const kinds = classes({
    node: true,
    loop: loop !== undefined,
    header: loop?.header === index,
    changed: block.isChanged,
    unreachable: isUnreachable,
    current: marks.isCurrent,
    defines: marks.defines,
    uses: marks.uses,
  });
  const { left, right, top } = box;
  const node = shape(
    "g",
    { class: kinds, role: "button", tabindex: -1, "data-block": index },
    shape("title", {}, label),
    shape("rect", { x: left, y: top, width: right - left, height: NODE_HEIGHT, rx: 6 }),
  );
  if (hasText)
    node.append(shape("text", { x: (left + right) / 2, y: top + NODE_HEIGHT / 2 }, captionOf(block, index)));
  if (marks.defines) node.append(shape("circle", { cx: left, cy: top + NODE_HEIGHT / 2, r: 4 }));
  return node;
}
