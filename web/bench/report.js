// Usage: node bench/report.js REPORT FUNCTION [VIEW...]
// Times how long Chromium takes to show each step of a function, from the request to the painted frame:
// by the arrow key, and by a jump from another function, for which nothing has been worked out yet.
import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { launchChromium, openPage, painted } from "../test/browser.js";

const VIEWS = ["graph", "dominators", "loops", "liveness"];

/** Runs in the page. The time ends when the frame has been laid out and painted. */
async function timeSteps(name, view, isJump) {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const follow = (position) => {
    history.replaceState(null, "", `#${new URLSearchParams({ view, ...position })}`);
    dispatchEvent(new PopStateEvent("popstate"));
  };
  follow({ function: name, step: 0 });
  const count = Number(document.querySelector(".steps [role=option]").ariaSetSize);
  const times = [];
  for (let step = 1; step < count; ++step) {
    if (isJump) follow({ function: "the global variables" });
    await frame();
    const start = performance.now();
    if (isJump) follow({ function: name, step });
    else document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", bubbles: true }));
    await frame();
    times.push(performance.now() - start);
  }
  return times;
}

function summarize(times) {
  const sorted = times.toSorted((first, second) => first - second);
  const slowest = sorted.at(-1);
  const median = sorted[sorted.length >> 1];
  return `median ${median.toFixed(0)} ms, slowest ${slowest.toFixed(0)} ms (step ${times.indexOf(slowest) + 1})`;
}

const [file, name, ...views] = process.argv.slice(2);
if (!name) {
  console.error("usage: node bench/report.js REPORT FUNCTION [VIEW...]");
  process.exit(2);
}
const browser = await launchChromium();
try {
  const { page, problems } = await openPage(browser, "file:");
  const start = performance.now();
  await page.goto(`${pathToFileURL(file)}#${new URLSearchParams({ function: name, step: 0 })}`);
  await painted(page);
  console.log(
    `${(statSync(file).size / 1e6).toFixed(1)} MB, opened in ${(performance.now() - start).toFixed(0)} ms`,
  );
  const notice = await page.$eval(".notice", (element) => element.textContent);
  if (notice) throw new Error(notice);
  for (const view of views.length > 0 ? views : VIEWS) {
    console.log(`${view}, by key:  ${summarize(await page.evaluate(timeSteps, name, view, false))}`);
    console.log(`${view}, by jump: ${summarize(await page.evaluate(timeSteps, name, view, true))}`);
  }
  if (problems.length > 0) throw new Error(problems.join("\n"));
} finally {
  await browser.close();
}
