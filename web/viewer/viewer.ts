// Shows a history inside any element of a page. The page imports viewer.css, and gives that element a height.
import { element, handleKey, targetOf } from "./dom";
import type { History } from "./history";
import { faultOfLink, locate } from "./model/locate";
import type { Scene } from "./model/scene";
import { counterpart, stepsOf } from "./model/steps";
import { Footer } from "./panels/footer";
import { Frame } from "./panels/frame";
import type { Position } from "./position";

export interface ViewerOptions {
  /**
   * The reader has moved; `setHistory` and `goTo` do not call this. `isNewPlace` says that Back should undo
   * the move. Otherwise the owner replaces the address.
   */
  onMove(position: Position, isNewPlace: boolean): void;
}

export class Viewer {
  private readonly root: HTMLElement;
  private readonly frame = new Frame(
    (changes) => this.move(changes),
    () => this.draw(),
  );
  private readonly notice = element("div", { class: "notice", role: "status" });
  private readonly footer = new Footer();
  private history?: History;
  private scene?: Scene;
  /** It outlasts a history that lacks it, as one does while a function's name is being typed. */
  private wanted: Position = {};
  private isKeyHeld = false;
  private hasUnreportedMove = false;

  constructor(
    host: HTMLElement,
    private readonly options: ViewerOptions,
  ) {
    const parts = element("div", "parts", this.frame.bar, this.notice, this.frame.body, this.footer.element);
    this.root = element("div", { class: "viewer", tabindex: -1 }, parts);
    host.append(this.root);
    this.draw();
    document.addEventListener("keydown", (event) => this.onKey(event));
    document.addEventListener("keydown", ({ repeat }) => (this.isKeyHeld = repeat), { capture: true });
    document.addEventListener("keyup", () => this.onKeyReleased(), { capture: true });
    addEventListener("blur", () => this.onKeyReleased());
  }

  get position(): Position {
    return this.wanted;
  }

  /** Keeps the position and the focus. It is cheap enough to call at every keystroke. */
  setHistory(history: History): void {
    const isFirst = this.history === undefined;
    this.history = history;
    this.footer.show(history);
    if (isFirst) return this.goTo(this.wanted);
    this.wanted = { ...this.wanted, step: this.sameStepIn(history) };
    this.scene = locate(history, this.wanted);
    this.say(undefined);
    this.draw();
  }

  /** For a link, or for Back. It may come before the first history. */
  goTo(position: Position): void {
    this.wanted = position;
    if (!this.history) return;
    this.scene = locate(this.history, position, this.scene);
    this.say(faultOfLink(this.history, position, this.scene));
    this.draw();
    if (this.scene) this.frame.code.revealMarked();
  }

  focusCode(): void {
    this.frame.code.focus();
  }

  private sameStepIn(history: History): number | undefined {
    const { scene, wanted } = this;
    const subject = history.functions.find(({ name }) => name === scene?.subject.name);
    const isWhereWanted = scene?.step.index === wanted.step && scene?.subject.name === wanted.function;
    if (!scene || !subject || !isWhereWanted) return wanted.step;
    return counterpart(scene.step, scene.steps, stepsOf(history, subject))?.index;
  }

  private move(changes: Position): void {
    const { history, scene: earlier } = this;
    if (!history || !earlier) return;
    const here = { ...this.wanted, function: earlier.subject.name, step: earlier.step.index };
    let position = { ...here, ...changes };
    // A line is one step's, and a value one function's.
    if (position.step !== here.step) position = { ...here, line: undefined, ...changes };
    const wanted: Position = position.function === here.function ? position : { view: here.view, ...changes };

    this.scene = locate(history, wanted, earlier);
    const isFound = this.scene?.subject.name === wanted.function;
    this.say(isFound ? undefined : faultOfLink(history, wanted, earlier));
    if (!isFound) {
      this.scene = earlier;
      return;
    }
    this.wanted = { ...wanted, step: this.scene?.step.index };
    this.draw();
    if (changes.line !== undefined) this.frame.code.revealMarked();
    // Browsers limit how often the address may change, so a key that is held reports only where it ends.
    this.hasUnreportedMove = this.isKeyHeld;
    if (!this.isKeyHeld) this.options.onMove(this.wanted, this.scene !== earlier);
  }

  private onKeyReleased(): void {
    if (this.hasUnreportedMove) this.options.onMove(this.wanted, false);
    this.isKeyHeld = this.hasUnreportedMove = false;
  }

  private say(fault: string | undefined): void {
    const text = fault ?? (this.scene ? undefined : "There is no function to show.");
    this.notice.replaceChildren(...(text === undefined ? [] : [element("p", "", text)]));
  }

  private draw(): void {
    this.frame.bar.hidden = this.frame.body.hidden = !this.scene;
    if (this.scene) this.frame.show(this.scene, this.wanted);
  }

  /** The keys are the viewer's while it has the focus, or nothing has. */
  private onKey(event: KeyboardEvent): void {
    const hasFocus = event.target === document.body || this.root.contains(event.target as Node);
    const isElsewhere = targetOf(event, "input, select, details[open]") !== null;
    if (!hasFocus || isElsewhere || this.root.clientHeight === 0 || !this.scene) return;
    const { passes, code, picker } = this.frame;
    handleKey(event, {
      ArrowUp: () => passes.moveBy(-1),
      ArrowDown: () => passes.moveBy(1),
      ArrowLeft: () => passes.moveBy(-1, true),
      ArrowRight: () => passes.moveBy(1, true),
      "[": () => passes.moveBy(-1, true),
      "]": () => passes.moveBy(1, true),
      p: () => code.goToChange(-1),
      n: () => code.goToChange(1),
      d: () => code.focus(),
      "/": () => picker.focus(),
      Escape: () => this.move({ value: undefined, line: undefined, source: undefined, list: undefined }),
    });
  }
}
