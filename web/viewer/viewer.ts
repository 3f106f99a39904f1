// Shows a history inside any element of a page. The page imports viewer.css, and gives that element a height.
import { element } from "./dom";
import type { FunctionHistory, History } from "./history";
import type { Position } from "./position";

export interface ViewerOptions {
  /**
   * The reader has moved; `setHistory` and `goTo` do not call this. `isNewPlace` says that Back should undo
   * the move. Otherwise the owner replaces the address.
   */
  onMove(position: Position, isNewPlace: boolean): void;
}

function linesAt(subject: FunctionHistory, version: number): string[] {
  let lines: string[] = [];
  for (const { edits } of subject.versions.slice(0, version + 1)) {
    let next = 0;
    lines = edits.flatMap((edit) => {
      if (Array.isArray(edit)) return edit.filter((_, at) => at % 2 === 0).map((text) => subject.texts[text]);
      next += Math.abs(edit);
      return edit > 0 ? lines.slice(next - edit, next) : [];
    });
  }
  return lines;
}

export class Viewer {
  private history?: History;
  private wanted: Position = {};
  private readonly functions = element("select", { "aria-label": "Function" });
  private readonly steps = element("select", { "aria-label": "Pass" });
  private readonly code = element("pre");

  constructor(host: HTMLElement, options: ViewerOptions) {
    host.append(element("div", "viewer", this.functions, this.steps, this.code));
    const move = (position: Position): void => {
      this.goTo(position);
      options.onMove(position, true);
    };
    this.functions.addEventListener("change", () => move({ function: this.functions.value }));
    this.steps.addEventListener("change", () => move({ ...this.wanted, step: this.steps.selectedIndex }));
  }

  get position(): Position {
    return this.wanted;
  }

  /** Keeps the position and the focus. It is cheap enough to call at every keystroke. */
  setHistory(history: History): void {
    this.history = history;
    this.goTo(this.wanted);
  }

  /** For a link, or for Back. It may come before the first history. */
  goTo(position: Position): void {
    this.wanted = position;
    const { functions = [], passes = [] } = this.history ?? {};
    const subject = functions.find(({ name }) => name === (position.function ?? "@main")) ?? functions[0];
    if (!subject) return;
    const step = subject.steps[position.step ?? 0] ?? subject.steps[0];
    this.functions.replaceChildren(...functions.map(({ name }) => new Option(name)));
    this.functions.selectedIndex = functions.indexOf(subject);
    this.steps.replaceChildren(...subject.steps.map(([pass]) => new Option(passes[pass]?.[0] ?? "input")));
    this.steps.selectedIndex = subject.steps.indexOf(step);
    this.code.textContent = linesAt(subject, step[1]).join("\n");
  }
}
