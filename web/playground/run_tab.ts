// Runs `main`: to its end with a profile, or step by step.
import { button } from "../viewer/dom";
import type { Editor } from "./editor";
import { SOURCE_FILE, type Job, type Run } from "./job";
import { readMessages, splitAtFault } from "./messages";
import { byId, countOf, onPress } from "./page";
import { Listing, TextField } from "./panes";
import { showProfile, takeProfile } from "./profile";
import type { State, Store } from "./state";
import { Stepper } from "./stepper";
import { optimizing, type Messages, type Tab } from "./tab";

// A loop that nobody stops ends within a minute, and a browser tab has less memory than a process.
const LIMITS = ["--max-steps=2000000000", "--max-memory=512", "--max-depth=1000000"];

/** The fields of `--result` that are shown. */
interface Result {
  ending: string;
  status: number;
  instructions: number;
  kind?: string;
  message?: string;
  line?: number;
}

function programOf(state: State): Job {
  return {
    words: [
      ...(state.runsOptimized ? optimizing(state) : [SOURCE_FILE]),
      ...(state.wraps ? ["--no-poison"] : []),
      ...LIMITS,
      "--input=stdin.txt",
    ],
    files: { [SOURCE_FILE]: state.source, "stdin.txt": state.input },
  };
}

function showEnding(mood: "" | "good" | "bad", ...parts: (string | Node)[]): void {
  byId("ending").className = `verdict ${mood}`;
  byId("ending").replaceChildren(...parts);
}

export class RunTab implements Tab {
  private readonly output = new Listing("output", "The program's output", "plain");
  private readonly input = new TextField("stdin", "Standard input", (input) => this.store.change({ input }));
  private readonly runsOptimized = byId<HTMLInputElement>("runs-optimized");
  private readonly wraps = byId<HTMLInputElement>("wraps");
  private readonly stepper: Stepper;

  constructor(
    private readonly store: Store,
    private readonly editor: Editor,
  ) {
    this.stepper = new Stepper(store, editor);
    onPress("run", () => store.change({ isStepping: false, step: 0 }));
    onPress("step-through", () => this.stepper.start([]));
    this.wraps.addEventListener("change", () => store.change({ wraps: this.wraps.checked }));
    this.runsOptimized.addEventListener("change", () =>
      store.change({ runsOptimized: this.runsOptimized.checked }),
    );
  }

  refresh(run: Run): Promise<Messages> {
    const { isStepping } = this.store.state;
    byId("step-buttons").hidden = byId("moment").hidden = !isStepping;
    return isStepping ? this.showMoment(run) : this.runToEnd(run);
  }

  withdraw(): void {
    this.output.show("");
    showEnding("", "It is running…");
    showProfile(null);
  }

  reset(): void {
    const { state } = this.store;
    this.input.load(state.input);
    this.runsOptimized.checked = state.runsOptimized;
    this.wraps.checked = state.wraps;
    this.stepper.reset();
    this.output.show("");
    showEnding("");
    showProfile(null);
  }

  private async runToEnd(run: Run): Promise<Messages> {
    this.stepper.reset();
    const program = programOf(this.store.state);
    const answer = await run({
      ...program,
      words: ["--profile=json", "--result=result.json", ...program.words],
      wanted: ["result.json"],
    });
    const result: Result | null = JSON.parse(answer.files["result.json"] ?? "null");
    const hasRun = result !== null && result.ending !== "error";
    const [profile, errors] = hasRun ? takeProfile(answer.errors) : [null, answer.errors];
    this.output.show(answer.output.join(""));
    showProfile(profile);
    if (hasRun) this.showResult(result);
    else showEnding("", answer.failure ? "It did not end." : "It could not be run.");
    // The program may have left a line of its own unfinished.
    const hasFault = hasRun && result.ending !== "exit";
    return { errors: hasFault ? splitAtFault(errors).join("\n") : errors, failure: answer.failure };
  }

  private showResult({ ending, status, instructions, message = "", line }: Result): void {
    if (ending === "exit")
      return showEnding("good", `It exits with ${status}, after ${countOf(instructions, "instruction")}.`);
    const stepBack = (): void => {
      this.stepper.start(["continue"]);
      byId("back").focus();
    };
    this.showFault(message, line);
    if (line) byId("ending").append(" ", button("Step back from there", stepBack));
  }

  private showFault(message: string, line = 0): void {
    if (line === 0) return showEnding("bad", message);
    const showLine = button(`Line ${line}`, () => {
      if (this.store.state.hidesEditor) byId("hide-editor").click();
      this.editor.goTo(line);
    });
    showEnding("bad", showLine, " ", message);
    this.editor.reveal(line);
  }

  private async showMoment(run: Run): Promise<Messages> {
    showProfile(null);
    const [moment, answer] = await this.stepper.refresh(run, programOf(this.store.state));
    this.output.show(moment?.output ?? "");
    if (!moment) {
      showEnding("", "It could not be run.");
      return answer;
    }
    const [fault] = readMessages(moment.fault).problems;
    const steps = countOf(moment.step, "step");
    if (fault) this.showFault(fault.message, fault.line);
    else if (moment.next) showEnding("", `After ${steps}, line ${moment.next.line} is next.`);
    else showEnding("good", `It exits with ${moment.status}, after ${steps}.`);
    return { errors: `${answer.errors}\n${moment.fault}`, failure: answer.failure };
  }
}
