// Steps through a run with `--debug`. A moment is only a count of steps: each look at it runs the program
// again from the start, which is also how going back works.
import { tokenize } from "../viewer/tokens";
import { SOURCE_FILE, type Answer, type Job, type Run } from "./job";
import { splitAtFault } from "./messages";

export interface Moment {
  step: number;
  hasEnded: boolean;
  /** What the program has printed so far. */
  output: string;
  /** miniopt's message, if the run ended in a fault or at a limit. */
  fault: string;
  /** If it has exited. */
  status?: number;
  /** The instruction that is next, unless it has exited. */
  next?: { line: number; text: string };
  values: Map<string, string>;
  /** The innermost comes first. */
  calls: string[];
}

const PROMPT = "(miniopt) ";

/** Returns what each command printed; first of all, what was printed before any. */
async function converse(run: Run, program: Job, commands: string[]): Promise<[string[] | null, Answer]> {
  const answer = await run({ ...program, words: ["--debug", ...program.words], commands });
  if (answer.status !== 0) return [null, answer];
  const withoutEcho = (text: string, index: number): string =>
    text.slice(index === 0 ? 0 : text.indexOf("\n") + 1, -PROMPT.length);
  return [answer.output.map(withoutEcho), answer];
}

function commandToReach(step: number): string {
  return step === 0 ? "# stay" : `stepi ${step}`;
}

function stepIn(information: string): number {
  return Number(/\d+/.exec(information)?.[0]);
}

/** The step that these commands lead to. If they fail, the run stays where it is. */
export async function stepAfter(
  run: Run,
  program: Job,
  step: number,
  moves: string[],
): Promise<{ step: number; failure?: string }> {
  const commands = [commandToReach(step), ...moves, "info program"];
  const [replies, { failure }] = await converse(run, program, commands);
  if (!replies) return { step, failure };
  const isLineMissing = (command: string, index: number): boolean =>
    command.startsWith("break ") && replies[index + 1].startsWith("error: ");
  if (commands.some(isLineMissing))
    return { step, failure: "There is no instruction at the cursor, or after it." };
  return { step: stepIn(replies[commands.length]) };
}

export function movesToLine(line: number): string[] {
  return [`break ${SOURCE_FILE}:${line}`, "continue", "delete"];
}

function withoutEnding(text: string, ending: string): string {
  return text.endsWith(ending) ? text.slice(0, text.length - ending.length) : text;
}

/** A reply has lines such as `%x = 1`, and a frame is `@f(%x = 1, %p = {1, 2})`. */
function valuesIn(frame: string, locals: string): Map<string, string> {
  const parameters = frame.slice(frame.indexOf("(") + 1, frame.lastIndexOf(")")).split(/, (?=%\S+ = )/);
  const values = new Map<string, string>();
  for (const line of [...parameters, ...locals.split("\n")]) {
    const [, name, value] = /^((?:"[^"]*"|[^\s"])+)(?: =|:) (.*)$/s.exec(line) ?? [];
    if (name) values.set(name, value);
  }
  return values;
}

/** The local names that an instruction reads. Some may be those of blocks or types. */
export function operandNames(instruction: string): string[] {
  const locals = tokenize(instruction).filter(({ kind, start }) => kind === "local" && start !== 0);
  return [...new Set(locals.map(({ text }) => text))];
}

/** With `-g`, the debugger lists the source's variables in place of the IR's values. */
async function askForOperands(run: Run, program: Job, step: number, instruction: string): Promise<string> {
  const prints = operandNames(instruction).map((name) => `print ${name}`);
  if (prints.length === 0) return "";
  const [replies] = await converse(run, program, [commandToReach(step), ...prints]);
  const printed = replies?.slice(2, 2 + prints.length) ?? [];
  return printed.filter((reply) => !reply.startsWith("error: ")).join("");
}

/** `watched` are expressions, whose values come first. The moment is null if the program could not start. */
export async function lookAt(
  run: Run,
  program: Job,
  step: number,
  watched: string[],
): Promise<[Moment | null, Answer]> {
  // A line break would start another command.
  const prints = watched.map((expression) => `print ${expression.replace(/\p{Cc}/gu, " ")}`);
  const questions = ["info program", "frame", "info args", "info locals", "backtrace", ...prints];
  const [replies, answer] = await converse(run, program, [commandToReach(step), ...questions]);
  if (!replies) return [null, answer];

  const [atStart, onTheWay, information, frame, call, locals, backtrace, ...printed] = replies;
  const hasEnded = information.includes("ended");
  const moment: Moment = {
    step: stepIn(information),
    hasEnded,
    output: "",
    fault: "",
    values: new Map(),
    calls: [],
  };
  // The program's output and the debugger's words about the halt come as one text.
  const hasMoved = step !== 0 && !onTheWay.startsWith("error: the program has ended");
  const halt = hasMoved ? onTheWay : atStart;
  if (frame.startsWith("error: ")) {
    const exit = /The program exits with (\d+)\n$/.exec(halt);
    if (exit) return [{ ...moment, output: halt.slice(0, exit.index), status: Number(exit[1]) }, answer];
    [moment.output, moment.fault] = splitAtFault(halt);
    return [moment, answer];
  }
  const place = frame.slice(frame.indexOf("\n") + 1);
  moment.output = withoutEnding(withoutEnding(halt, place), `In ${call}`);
  if (hasEnded) [moment.output, moment.fault] = splitAtFault(moment.output);

  const [, line, text] = /input\.ll:(\d+): ([^\n]*)\n$/.exec(place) ?? [];
  moment.next = { line: Number(line), text };
  const watches = watched.map((name, index) => [name, printed[index].trim().replace(/^.*? = /, "")] as const);
  moment.calls = backtrace.trimEnd().split("\n");
  const hasSource = !moment.calls[0].includes(` at ${SOURCE_FILE}:`);
  const operands = hasSource ? await askForOperands(run, program, step, text) : "";
  moment.values = new Map([...watches, ...valuesIn(call, locals + operands)]);
  return [moment, answer];
}
