// The browser and the page that all parts use in turn. MINIOPT names the native program, whose results they must match.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { launchChromium, openPage } from "../browser.js";
import { servePlayground, text, visit } from "../playground_page.js";
import { inProject } from "../report_inputs.js";

export const read = (path) => readFileSync(inProject(path), "utf8");
export const AVERAGE = read("examples/average.ll");
export const ANSWER = "define i32 @main() {\n  %x = mul i32 6, 7\n  ret i32 %x\n}\n";

export const scratch = mkdtempSync(join(tmpdir(), "miniopt-playground-"));
let server;
export let browser, home, page, problems;

before(async () => {
  server = await servePlayground();
  home = server.home;
  browser = await launchChromium();
  ({ page, problems } = await openPage(browser, home));
  await visit(page, home);
});
// No test may cause an exception, a dialog, or a request that leaves the folder.
afterEach(async () => {
  assert.deepEqual(problems.splice(0), []);
  assert.doesNotMatch(await text(page, "#messages"), /The playground has failed/);
});
after(async () => {
  await browser?.close();
  server?.close();
  rmSync(scratch, { recursive: true });
});

export function native(bytes, ...words) {
  writeFileSync(join(scratch, "input.ll"), bytes);
  return execFileSync(process.env.MINIOPT, [...words, "input.ll"], { cwd: scratch, encoding: "utf8" });
}

export const valueOf = (selector) => page.$eval(selector, (field) => field.value);
export const isShown = (selector) => page.$eval(selector, (found) => found.checkVisibility());

/** Presses a button that saves a file, and returns that file's name and text. */
export async function download(selector) {
  const session = await browser.target().createCDPSession();
  await session.send("Browser.setDownloadBehavior", {
    behavior: "allowAndName",
    downloadPath: scratch,
    eventsEnabled: true,
  });
  const begun = new Promise((resolve) => session.on("Browser.downloadWillBegin", resolve));
  const done = new Promise((resolve) =>
    session.on("Browser.downloadProgress", ({ state }) => state === "completed" && resolve()),
  );
  await page.click(selector);
  const [{ guid, suggestedFilename }] = await Promise.all([begun, done]);
  await session.detach();
  return { name: suggestedFilename, text: readFileSync(join(scratch, guid), "utf8") };
}
