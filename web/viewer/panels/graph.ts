// The control-flow graph or the dominator tree after the step.
import { element, handleKey, targetOf } from "../dom";
import { NONE } from "../history";
import { type Box, layOut, type Layout, overlaps } from "../layout/layout";
import { blockAt } from "../model/flow";
import type { Scene } from "../model/scene";
import type { Position } from "../position";
import { ZoomView } from "../widgets/zoom_view";
import { dominatorGraphOf, drawEdge, drawNode, flowGraphOf } from "./graph_shapes";
import type { Move, Panel } from "./panel";

// Smaller names cannot be read, and take long to draw.
const LEAST_ZOOM_WITH_TEXT = 0.35;

function drawLegend(isFlow: boolean): HTMLElement {
  const entry = (kind: string, text: string): HTMLElement => element("span", "", element("i", kind), text);
  const legend = element("div", "legend", entry("changed", "changed"), entry("loop", "in a loop"));
  legend.append(entry("uses", "has the value"));
  if (isFlow) legend.append(entry("true", "true"), entry("false", "false"));
  return legend;
}

export class GraphPanel implements Panel {
  readonly element: HTMLElement;
  private readonly view: ZoomView;
  private readonly note = element("p", "empty");
  private scene?: Scene;
  private position: Position = {};
  private layout?: Layout;
  /** Most steps leave the graph as it was, and so its layout and the reader's view of it. */
  private laidOut = "";
  private marks = { current: NONE, definer: NONE, users: new Set<number>() };

  constructor(
    private readonly move: Move,
    private readonly isFlow: boolean,
  ) {
    const label = isFlow ? "Control-flow graph" : "Dominator tree";
    this.view = new ZoomView(label, (area, zoom) => this.draw(area, zoom));
    const kind = isFlow ? "graph flow" : "graph dominators";
    this.element = element("div", kind, this.note, this.view.element, drawLegend(isFlow));

    const { scroller } = this.view;
    scroller.addEventListener("keydown", (event) => this.onKey(event));
    scroller.addEventListener("click", (event) => {
      const block = targetOf(event, "[data-block]")?.dataset.block;
      // After a click, the arrow keys should still go through the passes.
      scroller.focus({ preventScroll: true });
      if (block !== undefined) this.choose(Number(block));
    });
  }

  clear(): void {
    if (this.focusedBlock() === NONE) this.view.picture.replaceChildren();
  }

  show(scene: Scene, position: Position): void {
    const earlier = { scene: this.scene, marks: this.marks };
    this.scene = scene;
    this.position = position;
    const isOtherFunction = scene.subject.name !== earlier.scene?.subject.name;
    if (isOtherFunction) this.view.forgetZoom();
    if (scene !== earlier.scene) this.layOutIfChanged(scene);
    this.findMarks(scene);

    const { current, definer } = this.marks;
    let wanted = current === earlier.marks.current ? NONE : current;
    if (!scene.isAtSameStepAs(earlier.scene)) {
      const changed = scene.blocks().findIndex((block) => block.isChanged);
      wanted =
        [current, definer, changed, isOtherFunction ? 0 : NONE].find((block) => block !== NONE) ?? NONE;
    }
    this.view.show(this.layout ?? { width: 1, height: 1 }, this.layout?.nodes[wanted]);
  }

  private layOutIfChanged(scene: Scene): void {
    const graph = this.isFlow ? flowGraphOf(scene) : dominatorGraphOf(scene);
    const key = JSON.stringify(graph);
    if (key === this.laidOut) return;
    this.laidOut = key;
    const hasBlocks = graph.widths.length > 0;
    this.layout = hasBlocks ? layOut(graph) : undefined;
    this.note.hidden = this.layout !== undefined;
    this.note.textContent = hasBlocks
      ? "Too many of its edges are long to draw it here. -dot-cfg writes it to a file."
      : "There are no blocks here.";
  }

  private findMarks(scene: Scene): void {
    const { value, line } = this.position;
    const blocks = scene.blocks();
    this.marks = { current: blockAt(blocks, line ?? NONE), definer: NONE, users: new Set() };
    for (const occurrence of value === undefined ? [] : scene.occurrencesOf(value)) {
      if (occurrence.isRemoved) continue;
      // An argument counts as defined in the entry.
      const block = Math.max(0, blockAt(blocks, occurrence.line));
      if (occurrence.isDefinition) this.marks.definer = block;
      else this.marks.users.add(block);
    }
  }

  private draw(area: Box, zoom: number): void {
    const { scene, layout, marks } = this;
    const focused = this.focusedBlock();
    if (focused !== NONE) this.view.scroller.focus({ preventScroll: true });
    const parts = document.createDocumentFragment();
    if (scene && layout) {
      for (const edge of layout.edges) {
        if (edge.touches(area))
          parts.append(drawEdge(edge, this.isFlow ? scene.blocks()[edge.from] : undefined));
      }
      layout.nodes.forEach((box, index) => {
        if (!overlaps(box, area)) return;
        const own = {
          isCurrent: index === marks.current,
          defines: index === marks.definer,
          uses: marks.users.has(index),
        };
        parts.append(drawNode(scene, index, box, own, zoom >= LEAST_ZOOM_WITH_TEXT));
      });
    }
    this.view.picture.classList.toggle("far", zoom < LEAST_ZOOM_WITH_TEXT);
    this.view.picture.replaceChildren(parts);
    this.nodeOf(focused)?.focus({ preventScroll: true });
  }

  /** A value that is being followed stays so, since its blocks are where the reader wants to go. */
  private choose(index: number): void {
    if (!this.scene) return;
    const blocks = this.scene.blocks();
    const { name, line } = blocks[index];
    const { value } = this.position;
    if (value === undefined || blocks.some((block) => block.name === value)) {
      return this.move({ line, value: name, source: undefined });
    }
    const isHere = (at: number): boolean => blockAt(blocks, at) === index;
    const first = this.scene.occurrencesOf(value).find((each) => !each.isRemoved && isHere(each.line));
    this.move({ line: first?.line ?? line, source: undefined });
  }

  private nodeOf(block: number): SVGElement | null {
    return this.view.picture.querySelector(`[data-block="${block}"]`);
  }

  private focusedBlock(): number {
    const focused = document.activeElement as SVGElement | null;
    return focused && this.view.picture.contains(focused) ? Number(focused.dataset.block ?? NONE) : NONE;
  }

  private focusBlock(block?: number): void {
    const box = this.layout?.nodes[block ?? NONE];
    if (block === undefined || !box) return;
    this.view.reveal(box);
    this.nodeOf(block)?.focus({ preventScroll: true });
  }

  private onKey(event: KeyboardEvent): void {
    const { layout } = this;
    const block = this.focusedBlock();
    if (!layout) return;
    if (block === NONE) {
      if (event.key !== "Enter" && (event.key !== "Tab" || event.shiftKey)) return;
      event.preventDefault();
      const area = this.view.areaInView();
      const firstInView = layout.nodes.findIndex((box) => overlaps(box, area));
      return this.focusBlock(this.marks.current === NONE ? Math.max(0, firstInView) : this.marks.current);
    }
    // Left and right go through every block, as one reads a page.
    const readingOrder = layout.nodes
      .map((box, index) => ({ box, index }))
      .sort((first, second) => first.box.top - second.box.top || first.box.left - second.box.left)
      .map(({ index }) => index);
    handleKey(event, {
      ArrowDown: () => this.focusBlock(layout.edges.find(({ from }) => from === block)?.to),
      ArrowUp: () =>
        this.focusBlock(layout.edges.find(({ to, goesBack }) => to === block && !goesBack)?.from),
      ArrowLeft: () => this.focusBlock(readingOrder[readingOrder.indexOf(block) - 1]),
      ArrowRight: () => this.focusBlock(readingOrder[readingOrder.indexOf(block) + 1]),
      Enter: () => this.choose(block),
      " ": () => this.choose(block),
      Escape: () => this.view.scroller.focus(),
    });
  }
}
