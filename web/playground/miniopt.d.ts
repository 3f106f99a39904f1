// The part of Emscripten's interface that the worker uses. build.js says where the module is.
declare module "miniopt" {
  export interface Program {
    FS: {
      writeFile(path: string, text: string): void;
      readFile(path: string): Uint8Array;
      analyzePath(path: string): { exists: boolean };
    };
    callMain(words: string[]): number;
  }

  export default function createMiniopt(options: {
    noInitialRun: true;
    stdin(): number | null;
    stdout(byte: number): void;
    stderr(byte: number): void;
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  }): Promise<Program>;
}

declare module "*.ll" {
  const text: string;
  export default text;
}
