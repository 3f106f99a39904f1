// Each step of the pipeline, in the viewer that the report has too.
import type { History } from "../viewer/history";
import { positionFromParameters, positionToParameters } from "../viewer/position";
import { Viewer } from "../viewer/viewer";
import { saveFile, stemOf } from "./files";
import { SOURCE_FILE, type Run } from "./job";
import { byId, onPress, setUsable } from "./page";
import type { Store } from "./state";
import { optimizing, type Messages, type Tab } from "./tab";

/** The history's JSON has no `<` that could end its element. */
function historyIn(report: string): string {
  const START = '<script type="application/json" id="data">';
  const start = report.indexOf(START) + START.length;
  return report.slice(start, report.indexOf("</script>", start));
}

export class StepsTab implements Tab {
  private readonly host = byId("viewer");
  private readonly viewer: Viewer;
  private report = "";

  constructor(private readonly store: Store) {
    this.viewer = new Viewer(this.host, {
      onMove: (_, isNewPlace) => (isNewPlace ? store.noteNewPlace(this.view) : this.notePosition()),
    });
    onPress("save-report", () => saveFile(`${stemOf(store.state.name)}.report.html`, this.report));
  }

  async refresh(run: Run): Promise<Messages> {
    const { state } = this.store;
    const answer = await run({
      words: [...optimizing(state), "--disable-output", "--report=report.html"],
      files: { [SOURCE_FILE]: state.source },
      wanted: ["report.html"],
    });
    const report = answer.files["report.html"];
    if (report !== undefined) {
      this.report = report;
      this.show(JSON.parse(historyIn(report)));
    }
    byId("steps-are-old").hidden = report !== undefined || this.host.hidden;
    setUsable("save-report", report !== undefined);
    return answer;
  }

  withdraw(): void {
    setUsable("save-report", false);
  }

  reset(): void {
    this.host.hidden = true;
    byId("steps-are-old").hidden = true;
    setUsable("save-report", false);
  }

  /** Moves the viewer to where the state says. */
  followState(): void {
    this.viewer.goTo(positionFromParameters(new URLSearchParams(this.store.state.view)));
  }

  private get view(): string {
    return positionToParameters(this.viewer.position).toString();
  }

  private show(history: History): void {
    for (const file of history.sources) {
      if (file.text === undefined)
        file.problem = "a page cannot read your files, so give clang -gembed-source";
    }
    const isOtherWork = this.host.hidden;
    this.host.hidden = false;
    this.viewer.setHistory(history);
    // After an edit, the viewer follows its step, which may have another number now.
    if (isOtherWork) this.followState();
    else this.notePosition();
  }

  private notePosition(): void {
    this.store.note({ view: this.view });
  }
}
