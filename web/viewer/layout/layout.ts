// Lays a graph out in layers, after Sugiyama: layers.ts finds each node's layer, order.ts the order within a
// layer, and place.ts the distances. An edge bends only between two layers and passes through one only in a
// lane of its own, so it never meets a box. A lane is one item however long it is, which keeps this fast.
import type { Graph, Route } from "./graph";
import { assignLayers } from "./layers";
import { orderLayers } from "./order";
import { placeItems } from "./place";

export const NODE_HEIGHT = 24;
const LAYER_GAP = 26;
const MARGIN = 18;
const ARROW = { length: 6, halfWidth: 3.5 };
// An edge meets a box this share of the way towards where it comes from, but not at the corner.
const LEAN = 0.3;
const CORNER = 9;
// A huge switch whose cases fall through needs a lane for each case in each layer. This many take a second.
const MOST_ITEMS_IN_LAYERS = 2_000_000;

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function overlaps(first: Box, second: Box): boolean {
  const sideways = first.left <= second.right && second.left <= first.right;
  return sideways && first.top <= second.bottom && second.top <= first.bottom;
}

export interface Layout {
  width: number;
  height: number;
  nodes: Box[];
  edges: Edge[];
}

function portOf({ left, right }: Box, towards: number): number {
  const middle = (left + right) / 2;
  return Math.round(Math.min(right - CORNER, Math.max(left + CORNER, middle + (towards - middle) * LEAN)));
}

/** From (x, y) to the other side of a gap between layers. */
function bend(x: number, y: number, toX: number, toY: number): string {
  return `C${x},${(y + toY) / 2} ${toX},${(y + toY) / 2} ${toX},${toY}`;
}

/** From (x, y) into a gap, downwards or upwards, and back to the same side. */
function turn(x: number, y: number, toX: number, direction: 1 | -1): string {
  const depth = y + direction * LAYER_GAP * 0.7;
  return `C${x},${depth} ${toX},${depth} ${toX},${y}`;
}

function pathOf(from: Box, to: Box, lane: number | undefined, goesBack: boolean): string {
  const start = portOf(from, lane ?? (to.left + to.right) / 2);
  const end = portOf(to, lane ?? (from.left + from.right) / 2);
  const headTop = to.top - ARROW.length;
  const parts = [`M${start},${from.bottom}`];
  if (lane === undefined) {
    parts.push(bend(start, from.bottom, end, headTop));
  } else if (goesBack) {
    parts.push(turn(start, from.bottom, lane, 1), `V${headTop}`, turn(lane, headTop, end, -1));
  } else {
    const laneEnd = to.top - LAYER_GAP;
    parts.push(bend(start, from.bottom, lane, from.bottom + LAYER_GAP), `V${laneEnd}`);
    parts.push(bend(lane, laneEnd, end, headTop));
  }
  parts.push(
    `V${to.top}M${end - ARROW.halfWidth},${headTop}L${end},${to.top}L${end + ARROW.halfWidth},${headTop}`,
  );
  return parts.join("");
}

export class Edge {
  readonly from: number;
  readonly to: number;
  readonly goesBack: boolean;
  private readonly laneX?: number;

  constructor(
    route: Route,
    private readonly nodes: Box[],
    xs: Float64Array,
  ) {
    this.from = route.from;
    this.to = route.to;
    this.goesBack = route.goesBack;
    this.laneX = route.lane === undefined ? undefined : xs[route.lane];
  }

  /** For SVG, with the arrow's head. */
  path(): string {
    return pathOf(this.nodes[this.from], this.nodes[this.to], this.laneX, this.goesBack);
  }

  /** Never false if it does. Its three parts count, since one box around a long edge is mostly empty. */
  touches(area: Box): boolean {
    const from = this.nodes[this.from];
    const to = this.nodes[this.to];
    const top = Math.min(from.top, to.top) - LAYER_GAP;
    const bottom = Math.max(from.bottom, to.bottom) + LAYER_GAP;
    if (bottom < area.top || area.bottom < top) return false;
    const x = this.laneX ?? (to.left + to.right) / 2;
    const around = (node: Box): Box => ({
      left: Math.min(node.left, x),
      right: Math.max(node.right, x),
      top: node.top - LAYER_GAP,
      bottom: node.bottom + LAYER_GAP,
    });
    const isLaneInside = area.left <= x && x <= area.right;
    return isLaneInside || overlaps(around(from), area) || overlaps(around(to), area);
  }
}

/** Nothing if it would take seconds. */
export function layOut(graph: Graph): Layout | undefined {
  const layering = assignLayers(graph);
  const { items, routes, layerCount } = layering;
  const itemsInLayers = items.reduce((sum, item) => sum + item.lastLayer - item.firstLayer + 1, 0);
  if (itemsInLayers > MOST_ITEMS_IN_LAYERS) return undefined;

  const placed = placeItems(layering, orderLayers(layering));
  const leftmost = items.reduce(
    (least, { width }, item) => Math.min(least, placed[item] - width / 2),
    Infinity,
  );
  const xs = placed.map((x) => Math.round(x - leftmost + MARGIN));
  const nodes = graph.widths.map((width, node) => {
    const top = MARGIN + items[node].firstLayer * (NODE_HEIGHT + LAYER_GAP);
    return { left: xs[node] - width / 2, right: xs[node] + width / 2, top, bottom: top + NODE_HEIGHT };
  });
  return {
    width: items.reduce((most, { width }, item) => Math.max(most, xs[item] + width / 2), 0) + MARGIN,
    height: layerCount * (NODE_HEIGHT + LAYER_GAP) - LAYER_GAP + 2 * MARGIN,
    nodes,
    edges: routes.flat().map((route) => new Edge(route, nodes, xs)),
  };
}
