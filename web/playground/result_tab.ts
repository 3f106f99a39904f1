// The IR after the passes.
import { saveFile, stemOf } from "./files";
import { SOURCE_FILE, type Run } from "./job";
import { byId, onPress, setUsable } from "./page";
import { Listing } from "./panes";
import type { Store } from "./state";
import { optimizing, type Messages, type Tab } from "./tab";

export class ResultTab implements Tab {
  private readonly listing = new Listing("result", "The result", "ir");

  constructor(private readonly store: Store) {
    onPress("save-result", () => saveFile(`${stemOf(store.state.name)}.opt.ll`, this.listing.text));
  }

  async refresh(run: Run): Promise<Messages> {
    const { state } = this.store;
    const answer = await run({
      words: [...optimizing(state), "-o", "output.ll"],
      files: { [SOURCE_FILE]: state.source },
      wanted: ["output.ll"],
    });
    const result = answer.files["output.ll"];
    // Most lines are wrong while they are being typed, so the last result stays.
    if (result !== undefined) this.listing.show(result);
    byId("result-is-old").hidden = result !== undefined || this.listing.text === "";
    setUsable("save-result", result !== undefined);
    return answer;
  }

  withdraw(): void {
    setUsable("save-result", false);
  }

  reset(): void {
    this.listing.show("");
    byId("result-is-old").hidden = true;
    setUsable("save-result", false);
  }
}
