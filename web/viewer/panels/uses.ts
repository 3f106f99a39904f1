// Where the followed value is defined and used after the step, and where it no longer is.
import { element } from "../dom";
import { blockAt } from "../model/flow";
import type { Occurrence, Scene } from "../model/scene";
import type { Position } from "../position";
import { ChoiceList } from "../widgets/choice_list";
import { colour, type Move, type Panel } from "./panel";

/** A name stands for a function whose own history can be opened. */
type Entry = Occurrence | string;

function rankOf({ isDefinition, isRemoved }: Occurrence): number {
  return (isRemoved ? 2 : 0) + (isDefinition ? 0 : 1);
}

function roleOf({ isDefinition, isRemoved }: Occurrence): string {
  const role = isDefinition ? "definition" : "use";
  return isRemoved ? `removed ${role}` : role;
}

export class UseList implements Panel {
  readonly element: HTMLElement;
  private readonly list: ChoiceList<Entry>;
  private scene?: Scene;
  private value?: string;

  constructor(move: Move) {
    this.list = new ChoiceList<Entry>({
      label: "Definition and uses",
      className: "uses",
      rowHeight: 24,
      draw: (entry) => this.draw(entry),
      choose: (entry) =>
        move(typeof entry === "string" ? { function: entry } : { line: entry.line, source: undefined }),
    });
    this.element = this.list.element;
  }

  show(scene: Scene, { value, line }: Position): void {
    const keepsScroll = scene.isAtSameStepAs(this.scene) && value === this.value;
    this.scene = scene;
    this.value = value;
    const occurrences = value === undefined ? [] : scene.occurrencesOf(value);
    const items: Entry[] = occurrences.toSorted((first, second) => rankOf(first) - rankOf(second));
    const callee = scene.history.functions.find((other) => other.name === value && other !== scene.subject);
    if (callee) items.push(callee.name);
    this.list.show({
      items,
      current: items.findIndex((entry) => typeof entry !== "string" && entry.line === line),
      empty:
        value === undefined
          ? "Choose a value in the code to follow it."
          : `There is no ${value} at this step.`,
      keepsScroll,
    });
  }

  private draw(entry: Entry): HTMLElement {
    if (typeof entry === "string" || !this.scene) return element("div", "use", `Go to ${entry}`);
    const code = colour(this.scene.diff[entry.line].text.trim());
    for (const name of code.querySelectorAll<HTMLElement>("[data-value]")) {
      name.classList.toggle("chosen", name.dataset.value === this.value);
    }
    const blocks = this.scene.blocks();
    const block = entry.isRemoved ? undefined : blocks[blockAt(blocks, entry.line)];
    return element(
      "div",
      "use",
      element("small", "role", roleOf(entry) + (block ? ` in ${block.name}` : "")),
      code,
    );
  }
}
