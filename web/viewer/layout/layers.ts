// Gives each node a layer, and each edge that does not end in the next layer a lane.
import { reversePostorder } from "../model/flow";
import { type Graph, type Item, type Layering, type Route, topologicalOrder } from "./graph";

/** The length of the longest way down to each node. */
function layersOf({ successors, loops }: Graph): number[] {
  const nodes = successors.map((_, node) => node);
  const ranks = [...nodes];
  reversePostorder(successors, nodes).forEach((node, rank) => (ranks[node] = rank));
  const below = successors.map((targets, from) => targets.filter((to) => ranks[to] > ranks[from]));
  // A further node stands for the end of each loop. It is level with the lowest latch.
  for (const { header, latches, exits } of loops) {
    for (const latch of latches) below[latch].push(below.length);
    // An inner loop may leave to the header of an outer one, which is above it.
    below.push(exits.filter((exit) => ranks[exit] > ranks[header]));
  }

  const layers = below.map(() => 0);
  for (const from of topologicalOrder(below)) {
    for (const to of below[from])
      layers[to] = Math.max(layers[to], layers[from] + (to < nodes.length ? 1 : 0));
  }
  return layers.slice(0, nodes.length);
}

export function assignLayers(graph: Graph): Layering {
  const layers = layersOf(graph);
  const items: Item[] = layers.map((layer, node) => ({
    firstLayer: layer,
    lastLayer: layer,
    width: graph.widths[node],
    leadsDownTo: undefined,
  }));
  const lanesDown = new Map<number, number>();
  const lanesBack = new Map<number, number>();

  // Edges to one node share a lane. Else the many early returns of a large function would be most of it.
  const joinLane = (
    lanes: Map<number, number>,
    to: number,
    firstLayer: number,
    lastLayer: number,
  ): number => {
    const leadsDownTo = lanes === lanesDown ? to : undefined;
    const lane = lanes.get(to) ?? items.push({ firstLayer, lastLayer, width: 0, leadsDownTo }) - 1;
    lanes.set(to, lane);
    items[lane].firstLayer = Math.min(items[lane].firstLayer, firstLayer);
    items[lane].lastLayer = Math.max(items[lane].lastLayer, lastLayer);
    return lane;
  };
  const route = (from: number, to: number): Route => {
    const drop = layers[to] - layers[from];
    if (drop === 1) return { from, to, goesBack: false, lane: undefined };
    if (drop <= 0)
      return { from, to, goesBack: true, lane: joinLane(lanesBack, to, layers[to], layers[from]) };
    return { from, to, goesBack: false, lane: joinLane(lanesDown, to, layers[from] + 1, layers[to] - 1) };
  };
  const routes = graph.successors.map((targets, from) => targets.map((to) => route(from, to)));
  return { items, routes, layerCount: layers.reduce((most, layer) => Math.max(most, layer + 1), 0) };
}
