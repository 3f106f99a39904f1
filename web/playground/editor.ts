// An editor of IR, which marks lines, and lists its problems under itself.
import { lintKeymap, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, type DecorationSet } from "@codemirror/view";
import { element } from "../viewer/dom";
import { highlighting } from "./highlighting";
import type { Problem } from "./messages";
import { byId } from "./page";
import { TextField } from "./panes";

// A recursion that faults has a note for each call, and a large file may have a warning on each line.
const MOST_PROBLEMS = 100;

/** Whole lines that are marked, until the next effect replaces them. */
class LineMarks {
  readonly replace = StateEffect.define<DecorationSet>();
  readonly field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) =>
      effects.find((effect) => effect.is(this.replace))?.value ?? marks.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });
}
const faultyLines = new LineMarks();
const currentLine = new LineMarks();

export class Editor extends TextField {
  private readonly list: HTMLElement;

  constructor(id: string, label: string, onEdit: (text: string) => void) {
    const marks = [faultyLines.field, currentLine.field];
    super(id, label, onEdit, [lineNumbers(), highlighting, marks, keymap.of(lintKeymap)]);
    this.list = byId(`${id}-problems`);
  }

  override load(text: string): void {
    super.load(text);
    this.list.replaceChildren();
  }

  cursorLine(): number {
    return this.view.state.doc.lineAt(this.view.state.selection.main.head).number;
  }

  goTo(line: number, column = 1): void {
    const anchor = this.offsetOf(line, column);
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.view.focus();
  }

  /** Marks the line that a run stands at, with a note at its end. Null removes the mark. */
  markCurrent(line: number | null, note = ""): void {
    if (line === null) return this.view.dispatch({ effects: currentLine.replace.of(Decoration.none) });
    const start = this.offsetOf(line, 1);
    const mark = Decoration.line({ class: "current-line", attributes: { "data-note": note } });
    this.view.dispatch({ effects: currentLine.replace.of(Decoration.set(mark.range(start))) });
    this.reveal(line);
  }

  /** Scrolls the editor alone, so that in a narrow window the buttons stay under the finger. */
  reveal(line: number): void {
    const { top, bottom } = this.view.lineBlockAt(this.offsetOf(line, 1));
    const scroller = this.view.scrollDOM;
    const isInSight =
      top >= scroller.scrollTop && bottom + (bottom - top) <= scroller.scrollTop + scroller.clientHeight;
    if (!isInSight) scroller.scrollTop = top - scroller.clientHeight / 2;
  }

  showProblems(all: Problem[]): void {
    const problems = all.slice(0, MOST_PROBLEMS);
    const placed = problems.filter((problem) => problem.line !== 0);
    const faulty = placed
      .filter((problem) => problem.severity === "error")
      .map((problem) => Decoration.line({ class: "faulty-line" }).range(this.offsetOf(problem.line, 1)));
    this.view.dispatch(
      setDiagnostics(
        this.view.state,
        placed.map((problem) => this.underline(problem)),
      ),
      { effects: faultyLines.replace.of(Decoration.set(faulty, true)) },
    );
    this.list.replaceChildren(...problems.map((problem) => this.describe(problem)));
    if (all.length > problems.length)
      this.list.append(element("li", "", `and ${all.length - problems.length} more`));
  }

  /** miniopt counts characters, and the editor halves of those beyond U+FFFF. */
  private offsetOf(line: number, column: number): number {
    const doc = this.view.state.doc;
    const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    let offset = 0;
    for (let count = 1; count < column && offset < text.length; count++)
      offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
    return from + offset;
  }

  private underline({ line, column, severity, message }: Problem): Diagnostic {
    // No name that people write is longer.
    const LONGEST_WORD = 100;
    const from = this.offsetOf(line, column);
    const word = /^[%@!#]?[-\w$.]+|^./u.exec(this.view.state.sliceDoc(from, from + LONGEST_WORD));
    return {
      from,
      to: from + (word?.[0].length ?? 0),
      severity: severity === "note" ? "info" : severity,
      message,
    };
  }

  private describe({ line, column, severity, message }: Problem): HTMLElement {
    const button = element(
      "button",
      severity,
      element("b", "", line ? `Line ${line}: ${severity}:` : `${severity}:`),
    );
    button.append(" ", message);
    button.onclick = () => this.goTo(line, column);
    return element("li", "", button);
  }
}
