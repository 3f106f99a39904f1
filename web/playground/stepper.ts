// The buttons and the tables of a run that goes step by step.
import { element } from "../viewer/dom";
import { lookAt, movesToLine, operandNames, stepAfter, type Moment } from "./debugger";
import type { Editor } from "./editor";
import type { Answer, Job, Run } from "./job";
import { byId, onPress, setUsable, showText } from "./page";
import type { Store } from "./state";

// A function may have tens of thousands of values. The last ones are kept, with the watched ones.
const MOST_VALUES = 300;
// Each is a command, and a link could hold a million.
const MOST_WATCHED = 20;

/** The values that an instruction reads, as in `%a = 1, %b = 2`. */
function operandsOf(instruction: string, values: Map<string, string>): string {
  const names = operandNames(instruction).map((name) => (values.has(name) ? name : `*${name}`));
  const known = names.filter((name) => values.has(name));
  return known.map((name) => `${name} = ${values.get(name)}`).join(", ");
}

/** Scrolls the table alone, and not the page with the buttons. */
function revealChangedValue(): void {
  const box = byId("values-box");
  const row = box.querySelector("mark")?.closest("tr");
  if (!row) return;
  const least = row.offsetTop + row.offsetHeight - box.clientHeight;
  box.scrollTop = Math.min(Math.max(box.scrollTop, least), row.offsetTop);
}

export class Stepper {
  /** Commands whose end is not known yet. They pile up if the user is faster than the program. */
  private moves: string[] = [];
  private shown: Moment | null = null;
  private readonly watch = byId<HTMLInputElement>("watch");

  constructor(
    private readonly store: Store,
    private readonly editor: Editor,
  ) {
    onPress("to-start", () => this.start([]));
    onPress("back", () => this.stepBy(-1));
    onPress("step", () => this.stepBy(1));
    onPress("over", () => this.move(["nexti"]));
    onPress("out", () => this.move(["finish"]));
    onPress("to-cursor", () => this.move(movesToLine(editor.cursorLine())));
    onPress("to-end", () => this.move(["continue"]));
    this.watch.addEventListener("input", () => store.change({ watch: this.watch.value }));
  }

  start(moves: string[]): void {
    this.moves = moves;
    this.store.change({ isStepping: true, step: 0 });
  }

  reset(): void {
    this.moves = [];
    this.shown = null;
    this.watch.value = this.store.state.watch;
    this.show(null, 0);
  }

  async refresh(run: Run, program: Job): Promise<[Moment | null, Answer]> {
    let failure;
    if (this.moves.length !== 0) {
      const moved = await stepAfter(run, program, this.store.state.step, this.moves);
      this.store.note({ step: moved.step });
      failure = moved.failure;
      this.moves = [];
    }
    const { step, watch } = this.store.state;
    const expressions = watch.split(";", MOST_WATCHED).map((text) => text.trim());
    const watched = expressions.filter(Boolean);
    const [moment, answer] = await lookAt(run, program, step, watched);
    if (moment) this.store.note({ step: moment.step });
    this.show(moment, watched.length);
    return [moment, { failure, ...answer }];
  }

  private move(commands: string[]): void {
    this.moves.push(...commands);
    this.store.change({});
  }

  private stepBy(count: 1 | -1): void {
    if (this.moves.length !== 0) this.move([count === 1 ? "stepi" : "reverse-stepi"]);
    else this.store.change({ step: Math.max(0, this.store.state.step + count) });
  }

  private show(moment: Moment | null, watchedCount: number): void {
    const canGoOn = moment !== null && !moment.hasEnded;
    for (const id of ["step", "over", "to-cursor", "to-end"]) setUsable(id, canGoOn);
    for (const id of ["to-start", "back"]) setUsable(id, this.store.state.step > 0);
    setUsable("out", canGoOn && moment.calls.length > 1);

    const { next, values = new Map<string, string>(), calls = [] } = moment ?? {};
    this.editor.markCurrent(next?.line ?? null, next ? operandsOf(next.text, values) : "");
    showText("next-instruction", next?.text ?? "");
    const rows = [...values].filter((_, index) => index < watchedCount || index >= values.size - MOST_VALUES);
    byId("values").replaceChildren(...rows.map(([name, value]) => this.rowFor(name, value)));
    if (rows.length < values.size)
      byId("values").append(this.rowFor("…", `${values.size - rows.length} more`));
    byId("calls").replaceChildren(...calls.map((call) => element("li", "", call)));
    this.shown = moment;
    revealChangedValue();
  }

  private rowFor(name: string, value: string): HTMLElement {
    const isNew = this.shown !== null && this.shown.values.get(name) !== value;
    return element(
      "tr",
      "",
      element("th", { scope: "row" }, name),
      element("td", "", isNew ? element("mark", "", value) : value),
    );
  }
}
