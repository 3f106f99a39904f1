// The function before and after the step.
import { button, element, targetOf } from "../dom";
import { changesIn, fold, inOneColumn, type Row, rowsOf, showsLine } from "../model/rows";
import type { Scene } from "../model/scene";
import type { Position } from "../position";
import { buttonRow, Toggle } from "../widgets/controls";
import { LongList } from "../widgets/long_list";
import { CodeCursor } from "./code_cursor";
import { drawRow } from "./code_rows";
import { countOf, type Move, type Panel } from "./panel";

// As in code.css.
const ROW_HEIGHT = 19;
// In pixels. Below this, most instructions would wrap in half of it.
const LEAST_WIDTH_FOR_TWO_COLUMNS = 720;

export class CodePanel implements Panel {
  readonly element: HTMLElement;
  private readonly name = element("span", "pass-name");
  private readonly summary = element("small", "pass-summary");
  private readonly counter = element("span", "change-counter");
  private readonly sides = element(
    "div",
    "sides",
    element("span", "", "Before"),
    element("span", "", "After"),
  );
  private readonly note = element("p", "code-note");
  private readonly debug = new Toggle("Debug records", "debug", false, () => this.rearrange());
  private readonly folding = new Toggle("Fold", "fold", true, () => this.rearrange());
  private readonly toChanges = [
    button("↑", () => this.goToChange(-1), { "aria-label": "Previous change", title: "Previous change (p)" }),
    button("↓ Next change", () => this.goToChange(1), { title: "Next change (n)" }),
  ];
  private readonly list = new LongList({ class: "diff", role: "group", "aria-label": "Code" }, ROW_HEIGHT);
  private readonly cursor: CodeCursor;

  private scene?: Scene;
  private position: Position = {};
  private rows: Row[] = [];
  private changes: number[] = [];
  private hasChanges = false;
  private hasTwoColumns = false;
  private readonly opened = new Set<number | undefined>();
  private fromSource = new Set<number>();

  constructor(private readonly move: Move) {
    const tools = buttonRow("toolbar", "Diff", [...this.toChanges, this.folding.element, this.debug.element]);
    const title = element("h2", { "aria-live": "polite" }, this.name, " ", this.summary);
    const head = element("div", "code-head", title, element("div", "code-tools", this.counter, tools));
    const parts = [head, this.note, this.sides, this.list.element];
    this.element = element("section", { class: "panel code", "aria-label": "The step" }, ...parts);

    this.list.element.addEventListener("click", (event) => this.onClick(event));
    const startRow = (): number =>
      this.list.row(this.markedRow()) ? this.markedRow() : this.list.rowAtTop()[0];
    this.cursor = new CodeCursor(this.list, () => this.rows.length, startRow);
    new ResizeObserver(() => {
      if (this.hasTwoColumns !== this.fitsTwoColumns()) this.rearrange();
    }).observe(this.element);
  }

  focus(): void {
    this.list.element.focus();
  }

  clear(): void {
    this.list.clear();
  }

  show(scene: Scene, position: Position): void {
    const earlier = this.scene;
    this.scene = scene;
    this.position = position;
    this.fromSource = new Set(position.source ? scene.linesFrom(position.source) : []);
    if (scene === earlier) {
      for (const row of this.list.element.querySelectorAll<HTMLElement>(".row")) this.mark(row);
    } else if (scene.isAtSameStepAs(earlier)) {
      this.redraw();
    } else {
      this.opened.clear();
      this.arrange(scene);
      this.draw(scene, this.changes[0] ?? this.rowOf(this.followedLine(scene)));
    }
    this.name.textContent = scene.step.name;
    this.summary.textContent = scene.step.summary;
    this.count();
  }

  /** Brings the marked line into view, even out of a fold. */
  revealMarked(): void {
    const { line } = this.position;
    if (line === undefined) return;
    const hider = this.rows.find(({ folded }) => folded?.some((row) => showsLine(row, line)));
    if (hider) this.open(hider);
    if (this.markedRow() < 0) return;
    if (hider) this.list.scrollTo(this.markedRow());
    else this.list.reveal(this.markedRow());
    const cursor = this.cursor.current();
    if (cursor && cursor.row !== this.markedRow()) this.cursor.goTo({ row: this.markedRow(), column: 0 }, 1);
  }

  /** From the marked line, or else from the change that the step opens at. It goes round at either end. */
  goToChange(direction: 1 | -1): void {
    const from = this.markedRow() < 0 ? this.changes[0] : this.markedRow();
    const row =
      direction > 0
        ? (this.changes.find((change) => change > from) ?? this.changes.at(0))
        : (this.changes.findLast((change) => change < from) ?? this.changes.at(-1));
    if (row === undefined) return;
    this.list.scrollTo(row);
    this.move({ line: this.rows[row].after ?? this.rows[row].before, source: undefined });
  }

  private fitsTwoColumns(): boolean {
    return this.hasChanges && this.element.clientWidth >= LEAST_WIDTH_FOR_TWO_COLUMNS;
  }

  private followedLine(scene: Scene): number | undefined {
    const { value } = this.position;
    return value === undefined ? [...this.fromSource][0] : scene.occurrencesOf(value)[0]?.line;
  }

  private rowOf(line?: number): number {
    return line === undefined ? -1 : this.rows.findIndex((row) => showsLine(row, line));
  }

  private markedRow(): number {
    return this.rowOf(this.position.line);
  }

  private arrange(scene: Scene): void {
    const paired = rowsOf(scene.diff, this.debug.isOn);
    this.hasChanges = paired.some((row) => row.isChanged);
    this.hasTwoColumns = this.fitsTwoColumns();
    const rows = this.hasTwoColumns ? paired : inOneColumn(paired);
    this.rows = this.folding.isOn ? fold(rows, this.opened) : rows;
    this.changes = changesIn(this.rows);

    const hasDebugInformation = scene.subject.places.length > 0;
    this.element.classList.toggle("with-origins", hasDebugInformation);
    this.debug.element.hidden = !hasDebugInformation;
    this.sides.hidden = !this.hasTwoColumns;
    for (const each of this.toChanges) each.setAttribute("aria-disabled", String(!this.hasChanges));
    this.note.textContent = this.noteOn(scene);
    this.note.hidden = this.note.textContent === "";
  }

  private noteOn({ step, diff, subject }: Scene): string {
    if (step.isChange && diff.every(({ kind }) => kind === "removed"))
      return `This step removes ${subject.name}.`;
    if (step.isChange && !this.hasChanges) return "Only debug information changes at this step.";
    if (diff.length > 0) return "";
    return subject.name.startsWith("@")
      ? "The input has no such function: a pass makes it."
      : "There are none.";
  }

  private draw(scene: Scene, wanted: number | "stay"): void {
    const draw = (index: number): HTMLElement => {
      const row = drawRow(scene, this.rows[index], this.hasTwoColumns);
      row.dataset.row = String(index);
      return this.mark(row);
    };
    this.list.setRows(this.rows.length, draw, wanted);
  }

  /** For rows that may have changed below the top of the view. */
  private redraw(): void {
    if (!this.scene) return;
    const cursor = this.cursor.current();
    this.arrange(this.scene);
    this.draw(this.scene, "stay");
    if (cursor) this.cursor.goTo(cursor, -1);
  }

  /** For rows that have changed everywhere. What the reader was looking at stays in view. */
  private rearrange(): void {
    if (!this.scene) return;
    const middle = this.list.rowAtTop()[0] + (this.list.rowsInView >> 2);
    const seen = this.list.row(this.markedRow()) ? this.markedRow() : Math.min(middle, this.rows.length - 1);
    const lineOf = (row?: Row): number =>
      row?.folded ? lineOf(row.folded[0]) : (row?.after ?? row?.before ?? 0);
    const line = lineOf(this.rows[seen]);
    this.arrange(this.scene);
    this.draw(
      this.scene,
      this.rows.findLastIndex((row) => lineOf(row) <= line),
    );
    this.count();
  }

  private open({ folded }: Row): void {
    this.opened.add(folded?.[0].after);
    this.redraw();
  }

  private mark(row: HTMLElement): HTMLElement {
    for (const line of row.querySelectorAll<HTMLElement>("[data-line]")) {
      line.classList.toggle("marked", Number(line.dataset.line) === this.position.line);
      line.classList.toggle("from-source", this.fromSource.has(Number(line.dataset.line)));
    }
    for (const name of row.querySelectorAll<HTMLElement>("[data-value]")) {
      name.classList.toggle("chosen", name.dataset.value === this.position.value);
    }
    return row;
  }

  private count(): void {
    const marked = this.markedRow();
    const number = this.changes.findLastIndex((change) => change <= marked) + 1;
    const all = countOf(this.changes.length, "change");
    this.counter.textContent = this.rows[marked]?.isChanged ? `${number} of ${all}` : all;
    if (!this.hasChanges) this.counter.textContent = this.scene?.step.index ? "No change" : "";
  }

  private onClick(event: Event): void {
    const row = this.rows[Number(targetOf(event, "[data-row]")?.dataset.row)];
    if (row?.folded) return this.open(row);
    const line = targetOf(event, "[data-line]")?.dataset.line;
    if (line === undefined) return;
    const marks: Position = { line: Number(line), source: undefined };
    const value = targetOf(event, "[data-value]")?.dataset.value;
    if (value === undefined) this.move(marks);
    else if (value === this.position.value) this.move({ ...marks, value: undefined, list: undefined });
    else this.move({ ...marks, value, list: "uses" });
  }
}
