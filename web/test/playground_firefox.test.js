// The playground's main path, in Firefox.
import assert from "node:assert/strict";
import { test } from "node:test";
import { launchFirefox, openPage } from "./browser.js";
import {
  chooseWork,
  chord,
  linesOf,
  press,
  servePlayground,
  settled,
  text,
  visit,
  waitForText,
} from "./playground_page.js";

test("optimize, look at the passes, run, step, check, and share", async (context) => {
  const { home, close } = await servePlayground();
  context.after(close);
  const browser = await launchFirefox();
  context.after(() => browser.close());
  const { page, problems } = await openPage(browser, home);

  await visit(page, home);
  await page.focus("#source .cm-content");
  await chord(page, "Control", "a");
  await page.keyboard.type("define i32 @main() { %x = mul i32 6, 7 ret i32 %x }");
  await settled(page);
  assert.match(await linesOf(page, "result"), /ret i32 42/);
  await press(page, "#steps-tab");
  assert.match(await text(page, "#viewer"), /mul i32 6, 7/);
  await press(page, "#run-tab");
  assert.equal(await text(page, "#ending"), "It exits with 42, after 2 instructions.");
  await press(page, "#step-through");
  await press(page, "#step");
  assert.equal(await text(page, "#values tr"), "%x42");

  await page.click("#copy-link");
  await waitForText(page, "#notice-text", "link");
  const link = await page.evaluate(() => location.href);
  await chooseWork(page, "A wrong rewrite");
  assert.match(await text(page, "#findings"), /for %x = -1 it returns -1, not 0/);
  await page.reload();
  await settled(page);
  assert.equal(await text(page, "#check-verdict"), "The rewrite is wrong.");
  await page.evaluate(() => history.back());
  await waitForText(page, "#values", "%x42");

  await page.goto("about:blank");
  await visit(page, link);
  assert.equal(await text(page, "#values tr"), "%x42");
  assert.deepEqual(problems, []);
});
