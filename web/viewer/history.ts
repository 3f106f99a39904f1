// What src/report/page.cpp writes: each function's text, as the differences from one step to the next.

export interface History {
  /** The input's name. */
  file: string;
  passes: [name: string, summary: string][];
  functions: FunctionHistory[];
  /** The names of the functions for which there was no room. */
  leftOut: string[];
  sources: SourceFile[];
}

/** A file that the debug information names. It has a text, or a problem that says why not, or both. */
export interface SourceFile {
  name: string;
  path: string;
  text?: string;
  problem?: string;
}

/** A function, or the global variables together. */
export interface FunctionHistory {
  name: string;
  /** A text with its names taken out. One belongs after each `%`, and before a `:` that it starts with. */
  patterns: string[];
  names: string[];
  /**
   * Each line and message once; the rest refer to the nth of them. A text is a pattern and then its names,
   * each as the difference from the name before.
   */
  texts: number[];
  places: Place[];
  versions: Version[];
  /** The first is the input. */
  steps: StepRecord[];
  /** If there was no room for every step: the passes that the last one stands for. */
  merged?: number[];
}

/** Stands for an index of which there is none. */
export const NONE = -1;

/** A place in a source file. `scope` is the text of a function's name, and `inlinedAt` is another place. */
export type Place = [source: number, line: number, column: number, scope: number, inlinedAt: number];

export interface Version {
  /** In instructions. */
  size: number;
  /**
   * A positive number keeps that many lines, and a negative one drops them. A list adds lines, each as a text
   * and a place. Both are the difference from the line that the version added before.
   */
  edits: (number | number[])[];
}

export type StepRecord = [pass: number, version: number, microseconds: number, ...remarks: RemarkRecord[]];

/** The first point is the remark itself, and the others are its causes. */
export type RemarkRecord = [isMissed: 0 | 1, ...points: PointRecord[]];

/** `quote` is the text of `line`, which counts from 0 in the function before or after the step. */
export type PointRecord = [
  message: number,
  quote: number,
  line: number,
  isBefore: 0 | 1,
  place: number,
  placeInInput: number,
];

const DATA_START = '<script type="application/json" id="data">';

/** Takes the history out of the text of a report. It needs no document, so a worker can call it. */
export function historyOfReport(html: string): History {
  // The viewer's own code comes later in the page, and the data holds no "<".
  const start = html.indexOf(DATA_START);
  if (start < 0) throw new Error("This is not a report of miniopt.");
  const first = start + DATA_START.length;
  return JSON.parse(html.slice(first, html.indexOf("<", first)));
}
