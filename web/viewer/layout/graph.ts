// What the three stages of the layout share. layout.ts describes them.

export interface Graph {
  /** Node 0 is the root. The first successor is drawn on the left, unless that makes edges cross. */
  successors: number[][];
  widths: number[];
  /** An exit is drawn below the whole of its loop. */
  loops: { header: number; latches: number[]; exits: number[] }[];
}

/** A node, or a lane: the straight part of the edges that pass through some layers on their way to one node. */
export interface Item {
  firstLayer: number;
  lastLayer: number;
  /** 0 for a lane. */
  width: number;
  /** The node below a lane, unless the lane runs back. */
  leadsDownTo: number | undefined;
}

export interface Route {
  from: number;
  to: number;
  /** An item. There is none if the edge goes just one layer down. */
  lane: number | undefined;
  goesBack: boolean;
}

/** The first items are the nodes. */
export interface Layering {
  items: Item[];
  /** By the node that they leave. */
  routes: Route[][];
  layerCount: number;
}

/** Each node after all that lead to it. There must be no cycle. */
export function topologicalOrder(successors: number[][]): number[] {
  const waiting = new Int32Array(successors.length);
  successors.forEach((targets) => targets.forEach((to) => ++waiting[to]));
  const order = successors.map((_, node) => node).filter((node) => waiting[node] === 0);
  const arriveAt = (node: number): void => {
    if (--waiting[node] === 0) order.push(node);
  };
  for (let done = 0; done < order.length; ++done) successors[order[done]].forEach(arriveAt);
  return order;
}
