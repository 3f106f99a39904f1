// Runs miniopt, away from the page. The first message is the compiled module, and each later one a job.
import createMiniopt from "miniopt";
import type { Answer, Job } from "./job";

// A loop that prints for ever is stopped here, long before the memory is full.
const MOST_PRINTED_MIB = 2;

// A byte-order mark that a program prints is part of its output.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The standard streams of one call. */
class Streams {
  commands: string[] = [];
  private unread: number[] | null = null;
  private readonly output: number[][] = [[]];
  private readonly errors: number[] = [];
  private printed = 0;

  /** Null ends a read. So each gets one command, and what is printed until the next read is its answer. */
  read(): number | null {
    if (this.unread === null) {
      const command = this.commands.shift();
      this.unread = command === undefined ? [] : [...new TextEncoder().encode(command + "\n")].reverse();
      this.output.push([]);
    }
    const byte = this.unread.pop() ?? null;
    if (byte === null) this.unread = null;
    return byte;
  }

  write(stream: "output" | "errors", byte: number): void {
    if (this.printed > MOST_PRINTED_MIB * 2 ** 20) return;
    (stream === "errors" ? this.errors : this.output[this.output.length - 1]).push(byte);
    // A call cannot be ended from inside. The page ends the worker when it gets an answer without a status.
    if (++this.printed > MOST_PRINTED_MIB * 2 ** 20)
      postMessage(this.failed(`It was stopped after printing ${MOST_PRINTED_MIB} MiB.`));
  }

  texts(): Pick<Answer, "output" | "errors"> {
    const decode = (bytes: number[]): string => decoder.decode(new Uint8Array(bytes));
    return { output: this.output.map(decode), errors: decode(this.errors) };
  }

  failed(failure: string): Answer {
    return { status: null, failure, files: {}, ...this.texts() };
  }
}

/** An instance serves one call. It is made before its job comes, which shortens the wait after a key. */
function prepare(module: WebAssembly.Module): (job: Job) => Promise<Answer> {
  const streams = new Streams();
  const created = createMiniopt({
    noInitialRun: true,
    stdin: () => streams.read(),
    stdout: (byte) => streams.write("output", byte),
    stderr: (byte) => streams.write("errors", byte),
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports)),
  });
  return async (job) => {
    try {
      const program = await created;
      streams.commands = job.commands ?? [];
      for (const [name, text] of Object.entries(job.files)) program.FS.writeFile(name, text);
      const status = program.callMain(job.words);
      const written = (job.wanted ?? []).filter((name) => program.FS.analyzePath(name).exists);
      const files = written.map((name) => [name, decoder.decode(program.FS.readFile(name))]);
      return { status, files: Object.fromEntries(files), ...streams.texts() };
    } catch (error) {
      return streams.failed(`miniopt could not go on in this browser: ${error}`);
    }
  };
}

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  let call = prepare(module);
  onmessage = async ({ data: job }: MessageEvent<Job>) => {
    postMessage(await call(job));
    call = prepare(module);
  };
};
