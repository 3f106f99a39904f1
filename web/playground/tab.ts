// What the tabs have in common.
import { SOURCE_FILE, type Run } from "./job";
import { passesOption } from "./pipeline";
import type { State } from "./state";

export interface Messages {
  /** What miniopt wrote on standard error, less what the tab shows itself. */
  errors: string;
  failure?: string;
}

export interface Tab {
  /** Has miniopt do the tab's work on the present state, and shows what comes of it. */
  refresh(run: Run): Promise<Messages>;
  /** The answer takes a while. Until it comes, the last one must not pass for it. */
  withdraw(): void;
  /** Forgets what it shows, and sets its controls from the state. */
  reset(): void;
}

/** The words that run the user's passes on the user's text. */
export function optimizing(state: State): string[] {
  return [passesOption(state.passes), SOURCE_FILE];
}
