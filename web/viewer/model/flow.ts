// The control-flow graph after a step, read from the text. A block is known by its index.
import type { Line } from "./diff";
import { isDebugRecord, labelOf, targetsOn } from "./syntax";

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
  const targets: string[][] = [];
  let isInRemovedBlock = false;
  diff.forEach(({ kind, text }, line) => {
    const name = labelOf(text);
    if (name) isInRemovedBlock = kind === "removed";
    if (name && kind !== "removed") {
      blocks.push({ name, line, successors: [], predecessors: [], isConditional: false, isChanged: false });
      targets.push([]);
    }
    const block = blocks.at(-1);
    if (!block || !text.startsWith(" ")) return;
    if (kind !== "kept" && !isDebugRecord(text)) block.isChanged ||= kind === "added" || !isInRemovedBlock;
    if (kind === "removed") return;
    for (const target of targetsOn(text)) targets[blocks.length - 1].push(target);
    block.isConditional ||= text.startsWith("  br i1 ");
  });
  connect(blocks, targets);
  return blocks;
}

function connect(blocks: Block[], targets: string[][]): void {
  const indexOf = new Map(blocks.map(({ name }, index) => [name, index]));
  blocks.forEach((block, index) => {
    block.successors = [...new Set(targets[index])].flatMap((name) => indexOf.get(name) ?? []);
    block.isConditional &&= block.successors.length === 2;
    for (const successor of block.successors) blocks[successor].predecessors.push(index);
  });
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
  const stack = [{ node: -1, rest: roots.toReversed() }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.rest.pop();
    if (next === undefined) {
      order.push(top.node);
      stack.pop();
    } else if (!isSeen[next]) {
      isSeen[next] = 1;
      stack.push({ node: next, rest: [...successors[next]] });
    }
  }
  return order.reverse().slice(1);
}
