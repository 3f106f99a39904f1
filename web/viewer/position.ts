// Where the reader is. Whoever owns a viewer keeps this in the address.

export const VIEWS = ["graph", "dominators", "loops", "liveness"] as const;
export const LISTS = ["remarks", "all-remarks", "uses"] as const;

export interface Position {
  /** As in `@main`. Without one, the viewer chooses. */
  function?: string;
  /** 0 is the input. Without one, it is the first step that changes the function. */
  step?: number;
  /** The value or block that is followed, as in `%sum`. */
  value?: string;
  /** The marked line, counted from 0 through the step's whole diff. */
  line?: number;
  /** The marked line of the source, as in `sum.c:7`. */
  source?: string;
  view?: (typeof VIEWS)[number];
  list?: (typeof LISTS)[number];
}

/** The names of a position's parameters. An owner's own must differ from them. */
export const POSITION_KEYS = ["function", "step", "value", "line", "source", "view", "list"] as const;

export function positionToParameters(position: Position): URLSearchParams {
  const parameters = new URLSearchParams();
  for (const key of POSITION_KEYS) {
    if (position[key] !== undefined) parameters.set(key, String(position[key]));
  }
  return parameters;
}

/** A number that is none becomes NaN, of which the viewer will say that it points at nothing. */
export function positionFromParameters(parameters: URLSearchParams): Position {
  const text = (key: string): string | undefined => parameters.get(key) || undefined;
  const number = (key: string): number | undefined => (text(key) ? Number(text(key)) : undefined);
  return {
    function: text("function"),
    step: number("step"),
    value: text("value"),
    line: number("line"),
    source: text("source"),
    view: VIEWS.find((view) => view === text("view")),
    list: LISTS.find((list) => list === text("list")),
  };
}
