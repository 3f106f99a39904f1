// The parts of Emscripten's module that the command uses. The build puts the module itself here.

interface Stream {
  /** The host's descriptor. */
  nfd: number;
  flags: number;
  seekable: boolean;
  tty: boolean;
}

export type Transfer = (...parameters: unknown[]) => number;

export interface FileSystem {
  streams: Stream[];
  open: (...parameters: unknown[]) => Stream;
  read: Transfer;
  write: Transfer;
}

interface Program {
  FS: FileSystem;
  ENV: Record<string, string>;
  callMain: (words: string[]) => number;
}

interface Settings {
  noInitialRun: boolean;
  thisProgram: string;
  preRun: ((program: Program) => unknown)[];
  runProgram: (command: string[], input: Uint8Array, milliseconds: number) => unknown;
}

export default function createMiniopt(settings: Settings): Promise<Program>;
