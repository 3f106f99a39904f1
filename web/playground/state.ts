// All that the user has written and chosen. A link and the browser's storage hold it as JSON, so a field
// keeps its name and its meaning for good. docs/playground.md describes them.

export const TABS = ["result", "steps", "run", "check"] as const;
export type TabName = (typeof TABS)[number];

export interface State {
  /** What the text is called when it is saved. miniopt never sees it. */
  name: string;
  source: string;
  passes: string;
  tab: TabName;
  hidesEditor: boolean;
  /** Where the viewer stands, in its own words. */
  view: string;
  input: string;
  runsOptimized: boolean;
  wraps: boolean;
  isStepping: boolean;
  /** How many instructions have run. */
  step: number;
  watch: string;
  rewrite: string;
}

export const BLANK: State = {
  name: "input.ll",
  source: "",
  passes: "",
  tab: "result",
  hidesEditor: false,
  view: "",
  input: "",
  runsOptimized: false,
  wraps: false,
  isStepping: false,
  step: 0,
  watch: "",
  rewrite: "",
};

// These stand in plain elements, which take seconds to lay out megabytes.
const SHORT_FIELDS = ["name", "passes", "view", "watch"] as const;
const LONGEST_SHORT_FIELD = 100_000;

/** Takes only the known fields, and fills in those that are missing. Throws if one has a wrong value. */
export function readState(json: unknown): State {
  if (typeof json !== "object" || json === null || Array.isArray(json)) throw new Error("it holds no object");
  const given = new Map(Object.entries(json));
  const fields = Object.entries(BLANK).map(([name, blank]) => {
    const value = given.has(name) ? given.get(name) : blank;
    if (typeof value !== typeof blank) throw new Error(`'${name}' is no ${typeof blank}`);
    return [name, value];
  });
  const state: State = Object.fromEntries(fields);
  if (!Number.isSafeInteger(state.step) || state.step < 0) throw new Error("'step' is no count");
  if (SHORT_FIELDS.some((name) => state[name].length > LONGEST_SHORT_FIELD))
    throw new Error("a field is too long");
  // A later release may have more tabs.
  if (!TABS.includes(state.tab)) state.tab = BLANK.tab;
  return state;
}

/** What the parts of the page share. */
export interface Store {
  readonly state: State;
  /** Keeps the change, and has miniopt work anew. */
  change(fields: Partial<State>): void;
  /** Only keeps it: the page shows it already. */
  note(fields: Partial<State>): void;
  /** Keeps a move in the viewer that Back should undo. */
  noteNewPlace(view: string): void;
}
