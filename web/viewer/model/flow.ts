// The control-flow graph after a step, read from the text. A block is known by its index.
import type { Line } from "./diff";
import { labelOf, targetsOn } from "./syntax";

export interface Block {
  /** As in `%entry`. */
  name: string;
  /** Its label's index in the diff. Its lines last until the next block's label. */
  line: number;
  successors: number[];
  predecessors: number[];
  /** The first successor is for true, and the second for false. */
  isConditional: boolean;
  isChanged: boolean;
}

export function blocksOf(diff: Line[]): Block[] {
  const blocks: Block[] = [];
  const branches: [from: number, text: string][] = [];
  let isInRemovedBlock = false;
  for (let line = 0; line < diff.length; ++line) {
    const { kind, role } = diff[line];
    if (role === "label") isInRemovedBlock = kind === "removed";
    if (role === "label" && kind !== "removed") {
      const name = labelOf(diff[line].text) ?? "";
      blocks.push({ name, line, successors: [], predecessors: [], isConditional: false, isChanged: false });
    }
    if (role !== "instruction" && role !== "branch") continue;
    const block = blocks[blocks.length - 1];
    if (block && kind !== "kept") block.isChanged ||= kind === "added" || !isInRemovedBlock;
    if (role === "branch" && kind !== "removed") branches.push([blocks.length - 1, diff[line].text]);
  }
  connect(blocks, branches);
  return blocks;
}

function connect(blocks: Block[], branches: [from: number, text: string][]): void {
  const indexOf = new Map<string, number>();
  blocks.forEach(({ name }, index) => indexOf.set(name, index));
  for (const [from, text] of branches) {
    for (const name of targetsOn(text)) {
      const to = indexOf.get(name);
      // A block's branches come together, so an edge that is there already is the last of its target.
      if (to === undefined || blocks[to].predecessors.at(-1) === from) continue;
      blocks[from].successors.push(to);
      blocks[to].predecessors.push(from);
    }
    blocks[from].isConditional = text.startsWith("  br i1 ") && blocks[from].successors.length === 2;
  }
}

/** The index of the block that holds a line of the diff, or -1. */
export function blockAt(blocks: Block[], line: number): number {
  let low = 0;
  let high = blocks.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (blocks[middle].line <= line) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Each node after those from which it is reached, except along an edge that closes a cycle. */
export function reversePostorder(successors: number[][], roots: number[]): number[] {
  const order: number[] = [];
  const isSeen = new Uint8Array(successors.length);
  const path: number[] = [];
  // How many of its successors each node has still to look at. It takes the last first.
  const left = new Int32Array(successors.length);
  const enter = (node: number): void => {
    if (isSeen[node]) return;
    isSeen[node] = 1;
    left[node] = successors[node].length;
    path.push(node);
  };
  roots.forEach((root) => {
    enter(root);
    while (path.length > 0) {
      const node = path[path.length - 1];
      if (left[node] > 0) {
        enter(successors[node][--left[node]]);
      } else {
        order.push(node);
        path.pop();
      }
    }
  });
  return order.reverse();
}
