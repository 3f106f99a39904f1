// What the page asks of the worker, and what it gets back. A job is one call of the command line.

/** The names under which miniopt sees the two editors. They are never the user's, which could be options. */
export const SOURCE_FILE = "input.ll";
export const REWRITE_FILE = "rewrite.ll";

export interface Job {
  words: string[];
  files: Record<string, string>;
  /** The files to bring back. */
  wanted?: string[];
  /** The lines of standard input, for the debugger. */
  commands?: string[];
}

export interface Answer {
  /** Null if miniopt did not come to an end. Then `failure` says why. */
  status: number | null;
  failure?: string;
  /** Standard output, cut wherever a command was read. */
  output: string[];
  errors: string;
  files: Record<string, string | undefined>;
}

export type Run = (job: Job) => Promise<Answer>;
