// The source file of the marked instruction, or else of the function.
import { classes, element } from "../dom";
import { NONE, type SourceFile } from "../history";
import type { Scene, SourcePlace } from "../model/scene";
import type { Position } from "../position";
import { ChoiceList } from "../widgets/choice_list";
import { countOf, describePlaces, type Move, type Panel } from "./panel";

// A generated file may be one line.
const LONGEST_LINE = 1000;

const linesOfFiles = new WeakMap<SourceFile, string[]>();

function linesOf(file: SourceFile): string[] {
  const lines = linesOfFiles.get(file) ?? file.text?.split(/\r\n|\r|\n/) ?? [];
  linesOfFiles.set(file, lines);
  return lines;
}

/** The numbers of the file's lines from which some instruction still comes after the step. */
function linesWithCode({ diff, subject }: Scene, file: number): Set<number> {
  const isUsed = new Uint8Array(subject.places.length);
  for (const { kind, role, place } of diff) {
    if (place !== NONE && !isUsed[place] && kind !== "removed" && role !== "record") isUsed[place] = 1;
  }
  const lines = new Set<number>();
  for (let place = subject.places.length - 1; place >= 0; --place) {
    const [source, line, , , inlinedAt] = subject.places[place];
    if (isUsed[place] && source === file) lines.add(line);
    if (isUsed[place] && inlinedAt !== NONE) isUsed[inlinedAt] = 1;
  }
  return lines;
}

/** Where the step's first change comes from, or else where the function starts. */
function startOf(scene: Scene): SourcePlace | undefined {
  const changed = scene.diff.find(({ kind, place }) => kind !== "kept" && place !== NONE);
  const line = changed ?? scene.diff.find(({ place }) => place !== NONE);
  return scene.placesOf(line?.place ?? NONE)[0];
}

export class SourcePanel implements Panel {
  readonly element: HTMLElement;
  private readonly files = element("select", { "aria-label": "Source file" });
  private readonly status = element("div", "source-status");
  private readonly list: ChoiceList<string>;
  private scene?: Scene;
  private position: Position = {};
  private file = NONE;
  private withCode = new Set<number>();

  constructor(private readonly move: Move) {
    this.list = new ChoiceList({
      label: "Lines of the source",
      className: "source-lines",
      rowHeight: 19,
      draw: (text, index) => this.drawLine(text, index + 1),
      choose: (_, index) => this.choose(index + 1),
    });
    this.files.addEventListener("change", () => this.showFile(Number(this.files.value), undefined, false));
    const parts = [element("div", "caption", "Source", this.files), this.list.element, this.status];
    this.element = element("section", { class: "panel source", "aria-label": "Source" }, ...parts);
  }

  clear(): void {
    this.list.clear();
  }

  show(scene: Scene, position: Position): void {
    const earlier = this.scene;
    this.scene = scene;
    this.position = position;
    if (scene.subject !== earlier?.subject) this.listFiles(scene);
    const isSameStep = scene.isAtSameStepAs(earlier) && this.file in scene.history.sources;
    const marked = this.markedPlace(scene);
    const start = isSameStep ? undefined : startOf(scene);
    const file = (marked ?? start)?.source ?? (isSameStep ? this.file : scene.subject.places[0][0]);
    this.showFile(file, marked?.line, isSameStep && file === this.file, start?.line);
  }

  private markedPlace(scene: Scene): { source: number; line: number } | undefined {
    const [, name, line] = /^(.*):(\d+)$/s.exec(this.position.source ?? "") ?? [];
    const source = scene.history.sources.findIndex((file) => file.name === name);
    return source === NONE ? this.markedChain(scene)[0] : { source, line: Number(line) };
  }

  private markedChain(scene: Scene): SourcePlace[] {
    return scene.placesOf(scene.diff[this.position.line ?? NONE]?.place ?? NONE);
  }

  private listFiles({ history, subject }: Scene): void {
    const used = new Set(subject.places.map(([source]) => source));
    this.files.replaceChildren(
      ...[...used].map((source) => {
        const { name, path } = history.sources[source];
        return element("option", { value: source, title: path }, name.replace(/^.*[/\\]/, ""));
      }),
    );
  }

  /** Lines count from 1. */
  private showFile(index: number, marked: number | undefined, keepsScroll: boolean, start?: number): void {
    if (!this.scene) return;
    const file = this.scene.history.sources[index];
    this.file = index;
    this.files.value = String(index);
    this.withCode = linesWithCode(this.scene, index);
    const items = linesOf(file);
    const current = marked !== undefined && marked <= items.length ? marked - 1 : NONE;
    const empty = `${file.path} is not included: ${file.problem}.`;
    const first = start ?? [...this.withCode].at(-1) ?? 1;
    this.list.show({ items, current, empty, keepsScroll, start: first - 1 });
    this.status.textContent = this.describe(this.scene, file);
  }

  private describe(scene: Scene, file: SourceFile): string {
    const { source } = this.position;
    if (source !== undefined) {
      const lines = scene.linesFrom(source).filter((line) => scene.diff[line].kind !== "removed");
      return `After this step it has ${countOf(lines.length, "line")} of IR.`;
    }
    const chain = describePlaces(this.markedChain(scene));
    if (chain !== "") return chain;
    if (file.text === undefined) return "";
    return file.problem ? `Take care: ${file.problem}.` : "Choose a line to see its instructions.";
  }

  private drawLine(text: string, number: number): HTMLElement {
    const shown = text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text;
    const kinds = classes({ "source-line": true, "has-code": this.withCode.has(number) });
    return element("div", kinds, element("span", "number", String(number)), element("code", "", shown));
  }

  /** Choosing a line again goes on to its next instruction. */
  private choose(number: number): void {
    if (!this.scene) return;
    const source = `${this.scene.history.sources[this.file].name}:${number}`;
    const lines = this.scene.linesFrom(source);
    const after = source === this.position.source ? (this.position.line ?? NONE) : NONE;
    this.move({ source, line: lines.find((line) => line > after) ?? lines[0] });
  }
}
