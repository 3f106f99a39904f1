// The function's steps.
import { classes, element } from "../dom";
import type { Scene } from "../model/scene";
import type { Step } from "../model/steps";
import { ChoiceList } from "../widgets/choice_list";
import { Toggle } from "../widgets/controls";
import { countOf, type Move, type Panel } from "./panel";

function formatTime(microseconds: number): string {
  if (microseconds < 1e3) return `${microseconds} µs`;
  if (microseconds < 1e6) return `${(microseconds / 1e3).toFixed(microseconds < 1e5 ? 1 : 0)} ms`;
  return `${(microseconds / 1e6).toFixed(1)} s`;
}

function formatGrowth(growth: number): string {
  if (growth === 0) return "";
  return growth < 0 ? `−${-growth}` : `+${growth}`;
}

function drawStep(step: Step): HTMLElement {
  const name = element("span", "name", element("span", "pass", step.name));
  if (step.missed > 0) {
    const title = `${countOf(step.missed, "remark")} on what was not done, and why`;
    name.append(element("span", { class: "why-not", title }, `${step.missed}?`));
  }
  return element(
    "div",
    { class: classes({ step: true, idle: step.isIdle, change: step.isChange }), title: step.summary },
    name,
    element("span", step.growth < 0 ? "fewer" : "more", formatGrowth(step.growth)),
    element("span", "size", String(step.size)),
    element("span", "time", step.index === 0 ? "" : formatTime(step.microseconds)),
  );
}

export class PassList implements Panel {
  readonly element: HTMLElement;
  readonly hideIdle = new Toggle("Hide idle passes", "hide-idle", false, () => this.draw(false));
  private readonly list: ChoiceList<Step>;
  private scene?: Scene;

  constructor(private readonly move: Move) {
    this.list = new ChoiceList({
      label: "Steps",
      className: "steps",
      rowHeight: 24,
      draw: drawStep,
      choose: ({ index }) => move({ step: index }),
    });
    const size = element("span", { class: "size", title: "Instructions after the pass" }, "Size");
    const legend = element(
      "span",
      { class: "why-not", title: "Remarks on what was not done, and why" },
      "? why not",
    );
    const head = element("div", "caption step", element("span", "name", "Pass", legend), size);
    head.append(element("span", "time", "Time"));
    this.element = element(
      "section",
      { class: "panel passes", "aria-label": "Passes" },
      head,
      this.list.element,
    );
  }

  clear(): void {
    this.list.clear();
  }

  show(scene: Scene): void {
    if (scene === this.scene) return;
    const isSameFunction = scene.subject.name === this.scene?.subject.name;
    const hasSameItems = scene.steps === this.scene?.steps && !this.hideIdle.isOn;
    this.scene = scene;
    if (hasSameItems) this.list.setCurrent(scene.step.index);
    else this.draw(isSameFunction);
  }

  /** To the step before or after. Nothing happens at either end. */
  moveBy(direction: 1 | -1, skipsIdle = this.hideIdle.isOn): void {
    if (!this.scene) return;
    const { steps, step } = this.scene;
    let next = step.index + direction;
    while (skipsIdle && steps[next]?.isIdle) next += direction;
    if (steps[next]) this.move({ step: next });
  }

  private draw(keepsScroll: boolean): void {
    if (!this.scene) return;
    const { steps, step } = this.scene;
    const items = steps.filter((each) => each === step || !(each.isIdle && this.hideIdle.isOn));
    this.list.show({ items, current: items.indexOf(step), empty: "", keepsScroll });
  }
}
