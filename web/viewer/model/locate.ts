// Finds what a position points at, and says what it points at in vain.
import type { FunctionHistory, History } from "../history";
import type { Position } from "../position";
import { Scene } from "./scene";
import { type Step, stepsOf } from "./steps";

function findSubject({ functions }: History, name = "@main"): FunctionHistory | undefined {
  return functions.find((subject) => subject.name === name || subject.name === `@${name}`);
}

function firstOfInterest(steps: Step[]): Step {
  return steps.find((step) => step.isChange) ?? steps.find((step) => step.missed > 0) ?? steps[0];
}

/** Nothing if the history has no function at all. `current` is reused as far as it fits. */
export function locate(history: History, position: Position, current?: Scene): Scene | undefined {
  const named = findSubject(history, position.function);
  const subject = named ?? findSubject(history) ?? history.functions[0];
  if (!subject) return undefined;
  const steps = subject === current?.subject ? current.steps : stepsOf(history, subject);
  const isAboutSubject = named !== undefined || position.function === undefined;
  const step = (isAboutSubject ? steps[position.step ?? NaN] : undefined) ?? firstOfInterest(steps);
  return step === current?.step ? current : new Scene(history, subject, steps, step);
}

/** What the reader should be told about a link that led to this scene. */
export function faultOfLink(history: History, link: Position, scene?: Scene): string | undefined {
  const instead = scene ? ` This is ${scene.subject.name} instead.` : "";
  if (link.function !== undefined && !findSubject(history, link.function)) {
    return history.leftOut.includes(link.function)
      ? `${link.function} is left out, for want of room; -filter-print-funcs can choose it.${instead}`
      : `There is no function ${link.function} here.${instead}`;
  }
  if (!scene) return undefined;
  const { subject, steps, step, diff } = scene;
  if (link.step !== undefined && link.step !== step.index) {
    const range = `${subject.name} has the steps 0 to ${steps.length - 1}`;
    return `The link's step does not exist: ${range}. This is step ${step.index} instead.`;
  }
  if (link.line !== undefined && !diff[link.line]) return "The link's line does not exist at this step.";
  if (link.value !== undefined && scene.occurrencesOf(link.value).length === 0) {
    return `There is no ${link.value} at this step.`;
  }
  if (link.source !== undefined && scene.linesFrom(link.source).length === 0) {
    return `No instruction comes from ${link.source} at this step.`;
  }
  return undefined;
}
