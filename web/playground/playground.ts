// Joins the parts: a change of the state has the tab in sight do its work again.
import { handleKey } from "../viewer/dom";
import { CheckTab } from "./check_tab";
import { Editor } from "./editor";
import { Abandoned, type Engine } from "./engine";
import { REWRITE_FILE, SOURCE_FILE } from "./job";
import { Keeper } from "./keeper";
import { readMessages } from "./messages";
import { byId, onPress, setUsable, showText } from "./page";
import { PipelinePicker } from "./pipeline";
import { ResultTab } from "./result_tab";
import { RunTab } from "./run_tab";
import { TABS, type State, type Store, type TabName } from "./state";
import { StepsTab } from "./steps_tab";
import type { Place, Work } from "./storage";
import type { Messages, Tab } from "./tab";

// More would take long to lay out.
const LONGEST_MESSAGES = 50_000;
// Quicker work is not announced, which would flicker at each key.
const QUICK_MS = 200;

export class Playground implements Store {
  readonly keeper = new Keeper();
  readonly source = new Editor("source", "The input", (source) => this.change({ source }));
  readonly rewrite = new Editor("rewrite", "Your rewrite", (rewrite) => this.change({ rewrite }));
  private readonly picker = new PipelinePicker(this);
  private readonly steps = new StepsTab(this);
  private readonly tabs: Record<TabName, Tab> = {
    result: new ResultTab(this),
    steps: this.steps,
    run: new RunTab(this, this.source),
    check: new CheckTab(this),
  };
  private engine: Engine | null = null;
  /** Counts the refreshes, so that each knows whether it is the newest. */
  private round = 0;
  private timer = 0;
  private isSlow = false;
  private messages: Messages = { errors: "" };

  constructor() {
    for (const tab of TABS) onPress(`${tab}-tab`, () => this.change({ tab }));
    byId("tabs").addEventListener("keydown", (event) => {
      const index = TABS.indexOf(this.state.tab);
      handleKey(event, {
        ArrowLeft: () => this.focusTab(index - 1),
        ArrowRight: () => this.focusTab(index + 1),
        Home: () => this.focusTab(0),
        End: () => this.focusTab(-1),
      });
    });
    onPress("hide-editor", () => {
      this.note({ hidesEditor: !this.state.hidesEditor });
      this.arrange();
      this.listMessages();
    });
    onPress("copy-original", () => this.replaceRewrite(this.state.source));
    onPress("stop", () => this.stop());
    onPress("again", () => {
      this.change({});
      byId("stop").focus();
    });
  }

  get state(): State {
    return this.keeper.state;
  }

  note(fields: Partial<State>): void {
    this.keeper.update(fields);
  }

  noteNewPlace(view: string): void {
    this.keeper.moveTo(view);
  }

  /** For Back and Forward within one work. What has been typed meanwhile stays. */
  returnTo({ tab, view }: Place): void {
    this.note({ view });
    this.steps.followState();
    if (tab !== this.state.tab) this.change({ tab });
  }

  change(fields: Partial<State>): void {
    this.note(fields);
    this.arrange();
    void this.refresh();
  }

  /** `isNewPlace` says that Back should undo it. A link has its place in the history already. */
  open(work: Work, isNewPlace = false): void {
    if (!this.keeper.switchTo(work, isNewPlace)) return;
    byId("name").textContent = this.state.name;
    this.source.load(this.state.source);
    this.rewrite.load(this.state.rewrite);
    this.picker.reset();
    for (const tab of TABS) this.tabs[tab].reset();
    this.showMessages({ errors: "" });
    this.arrange();
    void this.refresh();
  }

  replaceRewrite(text: string): void {
    if (this.state.rewrite.trim() !== "") this.keeper.leaveDraft();
    this.rewrite.replace(text);
  }

  /** Until this is done, the user can type, but sees no result. */
  async connect(engine: Engine): Promise<void> {
    const { output, failure } = await engine.run({ words: ["--print-passes"], files: {} });
    if (failure) throw new Error(failure);
    this.picker.list(output.join(""));
    this.engine = engine;
    void this.refresh();
  }

  private focusTab(index: number): void {
    const tab = TABS[(index + TABS.length) % TABS.length];
    this.change({ tab });
    byId(`${tab}-tab`).focus();
  }

  private arrange(): void {
    const { tab: chosen, hidesEditor } = this.state;
    for (const tab of TABS) {
      byId(`${tab}-tab`).setAttribute("aria-selected", String(tab === chosen));
      byId(`${tab}-tab`).tabIndex = tab === chosen ? 0 : -1;
      byId(`${tab}-panel`).hidden = tab !== chosen;
    }
    byId("main").dataset.shows = chosen;
    byId("pipeline").hidden = chosen === "check";
    byId("source-pane").hidden = hidesEditor;
    byId("hide-editor").setAttribute("aria-pressed", String(hidesEditor));
    if (chosen !== "run") this.source.markCurrent(null);
  }

  private async refresh(): Promise<void> {
    const engine = this.engine;
    if (!engine) return;
    const round = ++this.round;
    const start = performance.now();
    engine.abandon();
    this.showBusy();
    try {
      const messages = await this.tabs[this.state.tab].refresh((job) => engine.run(job));
      if (round !== this.round) return;
      this.showMessages(messages);
      this.showIdle(`${Math.round(performance.now() - start)} ms`);
    } catch (error) {
      if (error instanceof Abandoned) return;
      this.tabs[this.state.tab].reset();
      this.showMessages({ errors: "", failure: `The playground has failed: ${error}` });
      this.showIdle("Failed");
    }
  }

  private stop(): void {
    this.engine?.stop();
    this.tabs[this.state.tab].reset();
    this.showMessages({ errors: "" });
    this.showIdle("Stopped");
    byId("again").hidden = false;
  }

  private showMessages(messages: Messages): void {
    this.messages = messages;
    const { problems } = readMessages(messages.errors);
    this.source.showProblems(problems.filter(({ file }) => file === SOURCE_FILE));
    this.rewrite.showProblems(problems.filter(({ file }) => file === REWRITE_FILE));
    this.listMessages();
  }

  private listMessages(): void {
    const { errors, failure } = this.messages;
    // Without the editor, its errors would be out of sight.
    const text = this.state.hidesEditor ? errors.trim() : readMessages(errors).rest.trim();
    const cut = text.length > LONGEST_MESSAGES ? "The rest is left out." : "";
    showText("messages", [failure, text.slice(0, LONGEST_MESSAGES), cut].filter(Boolean).join("\n"));
  }

  private showBusy(): void {
    byId("again").hidden = true;
    if (this.isSlow) this.tabs[this.state.tab].withdraw();
    if (this.timer !== 0) return;
    byId("work").setAttribute("aria-busy", "true");
    this.timer = setTimeout(() => {
      byId("status").textContent = "Working…";
      setUsable("stop", true);
      this.isSlow = true;
      this.tabs[this.state.tab].withdraw();
    }, QUICK_MS);
  }

  private showIdle(status: string): void {
    clearTimeout(this.timer);
    this.timer = 0;
    this.isSlow = false;
    byId("work").setAttribute("aria-busy", "false");
    byId("status").textContent = status;
    setUsable("stop", false);
  }
}
