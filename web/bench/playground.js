// Usage: MINIOPT_PLAYGROUND=build-web/playground node web/bench/playground.js
// Measures in Chromium what the playground loads, and the time from a key to the painted result of -O2.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launchChromium, openPage } from "../test/browser.js";
import { chooseWork, FOLDER, linesOf, press, servePlayground, visit } from "../test/playground_page.js";

const KEYS = 30;
// As between the keys of someone who types and looks.
const PAUSE_MS = 300;

function printSizes() {
  let total = 0;
  for (const name of readdirSync(FOLDER)) {
    const bytes = readFileSync(join(FOLDER, name));
    const compressed = gzipSync(bytes).length;
    total += compressed;
    console.log(`${name}: ${bytes.length} bytes, ${compressed} with gzip`);
  }
  console.log(`The whole folder: ${(total / 1e6).toFixed(2)} MB with gzip`);
}

/** Runs in the page. From the next key's event until the frame after its result. */
function timeNextKey() {
  const work = document.getElementById("work");
  window.timed = new Promise((resolve) => {
    let start;
    addEventListener("keydown", (event) => (start = event.timeStamp), { once: true, capture: true });
    const observer = new MutationObserver(() => {
      if (work.getAttribute("aria-busy") === "true") return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(work, { attributeFilter: ["aria-busy"] });
  });
}

/** Each key changes the program's seed, and so its result. */
async function printTimes(page, label) {
  const seedLine = await page.$("#source .cm-line ::-p-text(12345)");
  await seedLine.click();
  const times = [];
  for (let count = 0; count < KEYS; count++) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    await page.evaluate(timeNextKey);
    await page.keyboard.press(count % 2 === 0 ? "7" : "Backspace");
    times.push(Math.round(await page.evaluate(() => window.timed)));
    assert.equal(await page.$("#source-problems li"), null);
  }
  const first = times[0];
  times.sort((one, other) => one - other);
  console.log(
    `${label}: median ${times[KEYS / 2]} ms, slowest ${times.at(-1)} ms, first ${first} ms, of ${KEYS} keys`,
  );
}

printSizes();
const { home, close } = await servePlayground();
const browser = await launchChromium();
try {
  const { page } = await openPage(browser, home);
  await visit(page, home);
  await chooseWork(page, "A lab program");
  assert.match(await linesOf(page, "result"), /@seed/);
  await printTimes(page, "From a key to the result of -O2");
  await press(page, "#steps-tab");
  await printTimes(page, "From a key to its steps in the viewer");
} finally {
  await browser.close();
  close();
}
