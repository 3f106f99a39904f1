// The loops, and the values that are live at each block.
import { element } from "../dom";
import { NONE } from "../history";
import { blockAt } from "../model/flow";
import type { Loop } from "../model/loops";
import type { Scene } from "../model/scene";
import type { Position } from "../position";
import { ChoiceList } from "../widgets/choice_list";
import { countOf, type Move, type Panel } from "./panel";

// Deeper loops are indented no further, or nothing would be left of the row.
const DEEPEST_INDENT = 6;

/** As in "in  %a %b", with the followed value marked. */
function drawNames(title: string, names: string[], followed?: string): HTMLElement {
  const at = names.indexOf(followed ?? "");
  const code = element(
    "code",
    "",
    at < 0 ? names.join(" ") || "none" : [...names.slice(0, at), ""].join(" "),
  );
  if (at >= 0) code.append(element("span", "chosen", names[at]), ["", ...names.slice(at + 1)].join(" "));
  return element("div", `names ${title}`, element("small", "", title), code);
}

export class LoopList implements Panel {
  readonly element: HTMLElement;
  private readonly list: ChoiceList<Loop>;
  private scene?: Scene;

  constructor(move: Move) {
    this.list = new ChoiceList({
      label: "Loops",
      className: "loops",
      rowHeight: 80,
      draw: (loop) => this.draw(loop),
      choose: ({ header }) => move({ line: this.scene?.blocks()[header].line, source: undefined }),
    });
    this.element = this.list.element;
  }

  clear(): void {
    this.list.clear();
  }

  show(scene: Scene, { line }: Position): void {
    const keepsScroll = scene.isAtSameStepAs(this.scene);
    this.scene = scene;
    const { all, innermost } = scene.loops();
    const marked = innermost[blockAt(scene.blocks(), line ?? NONE)];
    const current = all.findIndex((loop) => loop === marked);
    this.list.show({ items: all, current, empty: "There is no loop after this step.", keepsScroll });
  }

  private draw({ header, depth, blocks, latches, exits }: Loop): HTMLElement {
    const all = this.scene?.blocks() ?? [];
    const namesOf = (some: Iterable<number>): string[] =>
      [...some].sort((first, second) => first - second).map((block) => all[block].name);
    const facts = element("small", "depth", ` depth ${depth}, ${countOf(blocks.size, "block")}`);
    const row = element(
      "div",
      "facts",
      element("div", "", element("code", "ir-label", all[header].name), facts),
      drawNames("blocks", namesOf(blocks)),
      drawNames("latches", namesOf(latches)),
      drawNames("exits", namesOf(exits)),
    );
    row.style.setProperty("--indent", String(Math.min(depth - 1, DEEPEST_INDENT)));
    return row;
  }
}

export class LivenessList implements Panel {
  readonly element: HTMLElement;
  private readonly list: ChoiceList<number>;
  private scene?: Scene;
  private value?: string;

  constructor(move: Move) {
    this.list = new ChoiceList({
      label: "Live values of each block",
      className: "liveness",
      rowHeight: 60,
      draw: (block) => this.draw(block),
      choose: (block) => move({ line: this.scene?.blocks()[block].line, source: undefined }),
    });
    this.element = this.list.element;
  }

  clear(): void {
    this.list.clear();
  }

  show(scene: Scene, { line, value }: Position): void {
    const keepsScroll = scene.isAtSameStepAs(this.scene);
    this.scene = scene;
    this.value = value;
    const items = scene.blocks().map((_, block) => block);
    const current = blockAt(scene.blocks(), line ?? NONE);
    this.list.show({ items, current, empty: "There are no blocks here.", keepsScroll });
  }

  private draw(block: number): HTMLElement {
    if (!this.scene) return element("div");
    const live = this.scene.liveness()[block];
    const name = element("code", "ir-label", this.scene.blocks()[block].name);
    return element(
      "div",
      "facts",
      name,
      drawNames("in", live.in, this.value),
      drawNames("out", live.out, this.value),
    );
  }
}
