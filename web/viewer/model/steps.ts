// A function's steps and remarks, with the history's indices looked up.
import { type FunctionHistory, type History, NONE, type PointRecord, type RemarkRecord } from "../history";
import { textsOf } from "./texts";

export interface Step {
  index: number;
  name: string;
  summary: string;
  version: number;
  versionBefore: number;
  size: number;
  growth: number;
  microseconds: number;
  remarks: RemarkRecord[];
  /** How many of the remarks say why something was not done. */
  missed: number;
  isChange: boolean;
  /** It changed nothing, and says nothing. */
  isIdle: boolean;
}

function describe(history: History, subject: FunctionHistory, index: number): [string, string] {
  const pass = subject.steps[index][0];
  if (pass !== NONE) return history.passes[pass];
  if (index === 0) return ["input", "As it was read"];
  const names = (subject.merged ?? []).map((merged) => history.passes[merged][0]);
  const advice = "To see each, name the function in -filter-print-funcs";
  return [`${names.length} more passes`, `Shown as one, for want of room. ${advice}: ${names.join(", ")}`];
}

export function stepsOf(history: History, subject: FunctionHistory): Step[] {
  return subject.steps.map(([, version, microseconds, ...remarks], index) => {
    const [name, summary] = describe(history, subject, index);
    const versionBefore = index === 0 ? version : subject.steps[index - 1][1];
    const size = subject.versions[version].size;
    const isChange = version !== versionBefore;
    return {
      index,
      name,
      summary,
      version,
      versionBefore,
      size,
      growth: size - subject.versions[versionBefore].size,
      microseconds,
      remarks,
      missed: remarks.filter(([isMissed]) => isMissed).length,
      isChange,
      isIdle: index !== 0 && !isChange && remarks.length === 0,
    };
  });
}

/** The same run of the same pass among other steps. Which passes run can depend on the input. */
export function counterpart(step: Step, steps: Step[], others: Step[]): Step | undefined {
  const isSamePass = ({ name }: Step): boolean => name === step.name;
  const candidates = others.filter(isSamePass);
  return candidates[steps.filter(isSamePass).indexOf(step)] ?? candidates.at(-1);
}

export interface Point {
  message: string;
  quote?: string;
  line: number;
  isBefore: boolean;
  place: number;
  placeInInput?: string;
}

export function pointOf(subject: FunctionHistory, record: PointRecord): Point {
  const texts = textsOf(subject);
  const [message, quote, line, isBefore, place, placeInInput] = record;
  return {
    message: texts.at(message),
    quote: quote === NONE ? undefined : texts.at(quote),
    line,
    isBefore: isBefore === 1,
    place,
    placeInInput: placeInInput === NONE ? undefined : texts.at(placeInInput),
  };
}
