// Reloads, Back and drafts.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { openPage, texts } from "../browser.js";
import {
  chooseWork,
  fragmentOf,
  linesOf,
  press,
  retype,
  settled,
  show,
  text,
  visit,
  waitForText,
} from "../playground_page.js";
import { ANSWER, AVERAGE, browser, home, page, problems } from "./shared.js";

describe("keeping work", () => {
  test("a reload straight after a key loses nothing", async () => {
    await show(page, { source: AVERAGE, tab: "run", input: "1 7", isStepping: true, step: 1 });
    await page.focus("#source .cm-content");
    await page.keyboard.type(";!");
    // A slow reload arrives with an address that the old page has since replaced.
    const outdate = (fragment) => history.replaceState(null, "", fragment);
    const { identifier } = await page.evaluateOnNewDocument(outdate, fragmentOf({ source: AVERAGE }));
    await page.reload();
    await settled(page);
    await page.removeScriptToEvaluateOnNewDocument(identifier);
    assert.match(await linesOf(page, "source"), /^;!; Reads/);
    assert.equal(await text(page, "#values tr"), "%count1");
  });

  test("Back returns to the text that an example has replaced", async () => {
    await show(page, { name: "before.ll" });
    await retype(page, "#source .cm-content", "; typed just now");
    await chooseWork(page, "A fault");
    await page.evaluate(() => history.back());
    await waitForText(page, "#name", "before.ll");
    assert.equal(await linesOf(page, "source"), "; typed just now");
    await page.evaluate(() => history.forward());
    await waitForText(page, "#name", "off_by_one.ll");
  });

  test("a rewrite that is replaced stays in a draft", async () => {
    await show(page, { name: "replaced.ll", source: ANSWER, tab: "check" });
    await retype(page, "#rewrite .cm-content", "; first try");
    await press(page, "#copy-original");
    await page.focus("#works");
    await page.$eval("#works", (menu) => {
      [...menu.options].findLast(({ text }) => text.startsWith("replaced.ll")).selected = true;
      menu.dispatchEvent(new Event("change"));
    });
    assert.equal(await linesOf(page, "rewrite"), "; first try");
  });

  test("neither a link nor another tab destroys a draft", async () => {
    await show(page, { name: "mine.ll" });
    await retype(page, "#source .cm-content", "; mine");
    await show(page, { name: "theirs.ll", source: "; theirs" });

    const other = await openPage(browser, home);
    await visit(other.page, home);
    assert.equal(await linesOf(other.page, "source"), "; mine");
    await page.bringToFront();
    await chooseWork(page, "mine.ll");
    await retype(page, "#source .cm-content", "; one");
    await other.page.bringToFront();
    await retype(other.page, "#source .cm-content", "; two");
    await other.page.focus("#works");
    await other.page.close();

    await page.focus("#works");
    const titles = await texts(page, "#drafts option");
    assert.deepEqual(
      titles.filter((title) => /^(mine|theirs)/.test(title)).map((title) => title.split(",")[0]),
      ["mine.ll", "mine.ll"],
    );
    await page.keyboard.press("Escape");
    await chooseWork(page, "mine.ll");
    assert.equal(await linesOf(page, "source"), "; two");
  });

  test("when the storage is full, the user is told, and asked before the text is replaced", async () => {
    await page.evaluate(() => {
      for (let size = 2 ** 22; size >= 1; size /= 2) {
        try {
          localStorage.setItem(`filler${size}`, "x".repeat(size));
        } catch {
          continue;
        }
      }
    });
    await retype(page, "#source .cm-content", "; precious");
    await waitForText(page, "#notice-text", "cannot keep this text");
    await chooseWork(page, "An empty page");
    assert.match(problems.pop(), /^dialog: .*Replace it anyway/);
    assert.equal(await linesOf(page, "source"), "; precious");
    await page.evaluate(() => localStorage.clear());
  });
});
