// Orders each layer from left to right, top down: an item goes where the items that lead to it are.
// Lanes keep their order, so they never cross each other.
import type { Layering, Route } from "./graph";

// Up to this many nodes, each branch and each loop is also tried the other way round.
const MOST_NODES_IMPROVED = 48;
const IMPROVING_ROUNDS = 2;
// Less than any two items' keys differ by, so that nothing gets between a loop's header and its lane.
const BESIDE = 1e-9;

/** An item in the layer above, and how far from its middle the edge leaves it: between -1/4 and 1/4. */
interface Source {
  item: number;
  offset: number;
}

class Orderer {
  /** A node whose edges leave in the opposite order, or a lane that runs back on the right. */
  readonly isFlipped: boolean[];
  private readonly starters: number[][];
  private readonly sources: Source[][];
  private readonly headerOfLane = new Map<number, number>();

  constructor(private readonly layering: Layering) {
    const { items, routes, layerCount } = layering;
    this.isFlipped = items.map(() => false);
    this.starters = Array.from({ length: layerCount }, () => []);
    items.forEach(({ firstLayer }, item) => this.starters[firstLayer].push(item));
    this.sources = items.map(() => []);
    for (const leaving of routes) {
      leaving.forEach((route, index) => this.addSources(route, ((index + 0.5) / leaving.length - 0.5) / 2));
    }
  }

  private addSources({ from, to, lane, goesBack }: Route, offset: number): void {
    const { items } = this.layering;
    if (lane === undefined) {
      this.sources[to].push({ item: from, offset });
    } else if (goesBack) {
      this.headerOfLane.set(lane, to);
    } else if (items[lane].firstLayer === items[from].firstLayer + 1) {
      this.sources[lane].push({ item: from, offset });
      if (this.sources[lane].length === 1) this.sources[to].push({ item: lane, offset: 0 });
    }
  }

  rows(): number[][] {
    const keys = new Float64Array(this.layering.items.length);
    let row: number[] = [];
    return this.starters.map((starters, layer) => {
      row.forEach((item, index) => (keys[item] = index));
      // Nodes come first among them, so a header has its key before its lane needs it.
      for (const item of starters) keys[item] = this.keyOf(item, keys);
      const passing = row.filter((item) => this.layering.items[item].lastLayer >= layer);
      row = passing.concat(starters).sort((first, second) => keys[first] - keys[second]);
      return row;
    });
  }

  private keyOf(item: number, keys: Float64Array): number {
    const header = this.headerOfLane.get(item);
    if (header !== undefined) return keys[header] + (this.isFlipped[item] ? BESIDE : -BESIDE);
    const sources = this.sources[item];
    if (sources.length === 0) return keys.length + item;
    let sum = 0;
    for (const { item: from, offset } of sources)
      sum += keys[from] + (this.isFlipped[from] ? -offset : offset);
    return sum / sources.length;
  }

  /** The items for which flipping means something. */
  choices(): number[] {
    const branches = this.layering.routes.flatMap((leaving, node) => (leaving.length > 1 ? node : []));
    return [...branches, ...this.headerOfLane.keys()];
  }
}

/** Between one layer and the next. */
function crossingsBelow(row: number[], next: number[], { items, routes }: Layering): number {
  const lines: [top: number, bottom: number][] = [];
  const turns: [start: number, end: number][] = [];
  row.forEach((item, top) => {
    const end = next.includes(item) ? item : items[item].leadsDownTo;
    if (end !== undefined) lines.push([top, next.indexOf(end)]);
    for (const { to, lane, goesBack } of routes[item] ?? []) {
      if (goesBack) turns.push([top, row.indexOf(lane ?? to)]);
      else lines.push([top, next.indexOf(lane ?? to)]);
    }
  });
  let crossings = 0;
  for (const [top, bottom] of lines) {
    crossings += lines.filter(([otherTop, otherBottom]) => otherTop > top && otherBottom < bottom).length;
    crossings += turns.filter(([start, end]) => (start - top) * (end - top) < 0).length;
  }
  return crossings;
}

function countCrossings(rows: number[][], layering: Layering): number {
  return rows.reduce((sum, row, layer) => sum + crossingsBelow(row, rows[layer + 1] ?? [], layering), 0);
}

/** The items of each layer, from left to right. */
export function orderLayers(layering: Layering): number[][] {
  const orderer = new Orderer(layering);
  if (layering.routes.length > MOST_NODES_IMPROVED) return orderer.rows();
  let fewest = countCrossings(orderer.rows(), layering);
  for (let round = 0; round < IMPROVING_ROUNDS; ++round) {
    for (const item of orderer.choices()) {
      if (fewest === 0) break;
      orderer.isFlipped[item] = !orderer.isFlipped[item];
      const crossings = countCrossings(orderer.rows(), layering);
      if (crossings < fewest) fewest = crossings;
      else orderer.isFlipped[item] = !orderer.isFlipped[item];
    }
  }
  return orderer.rows();
}
