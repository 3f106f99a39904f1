// Gives jobs to the worker, one at a time. Only the newest job matters.
import type { Answer, Job } from "./job";

// An outdated job may run on until the typing has paused this long. Most end sooner than a new worker starts.
const PATIENCE_MS = 250;

/** Why a job has no answer: a newer one has come, or the user has stopped it. */
export class Abandoned extends Error {}

interface Request {
  job: Job;
  resolve(answer: Answer): void;
  reject(reason: Error): void;
}

export class Engine {
  private worker: Worker | null = null;
  private running: Request | null = null;
  private waiting: Request | null = null;
  private timer = 0;

  private constructor(
    private readonly module: WebAssembly.Module,
    private readonly workerUrl: string,
  ) {}

  static async load(wasmUrl: string, workerUrl: string): Promise<Engine> {
    const response = await fetch(wasmUrl);
    if (!response.ok) throw new Error(`the server answers ${response.status} for miniopt.wasm`);
    // Compiling while it streams would need a host that knows the file's type.
    return new Engine(await WebAssembly.compile(await response.arrayBuffer()), workerUrl);
  }

  run(job: Job): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.abandon();
      this.waiting = { job, resolve, reject };
      if (!this.running) this.startWaiting();
    });
  }

  stop(): void {
    this.abandon();
    if (this.running) this.replaceWorker();
  }

  /** Nobody waits for the jobs so far. */
  abandon(): void {
    clearTimeout(this.timer);
    if (this.running) this.timer = setTimeout(() => this.replaceWorker(), PATIENCE_MS);
    this.running?.reject(new Abandoned());
    this.waiting?.reject(new Abandoned());
    this.waiting = null;
  }

  private replaceWorker(): void {
    this.worker?.terminate();
    this.worker = null;
    this.startWaiting();
  }

  private startWaiting(): void {
    clearTimeout(this.timer);
    this.running = this.waiting;
    this.waiting = null;
    if (!this.running) return;
    this.worker ??= this.startWorker();
    this.worker.postMessage(this.running.job);
  }

  private startWorker(): Worker {
    const worker = new Worker(this.workerUrl, { type: "module" });
    worker.onmessage = ({ data: answer }: MessageEvent<Answer>) => {
      if (worker !== this.worker) return;
      this.running?.resolve(answer);
      if (answer.status === null) this.replaceWorker();
      else this.startWaiting();
    };
    worker.onerror = (event) => {
      if (worker !== this.worker) return;
      this.running?.reject(new Error(event.message || "worker.js could not be loaded"));
      this.replaceWorker();
    };
    worker.postMessage(this.module);
    return worker;
  }
}
