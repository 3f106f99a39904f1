// The editor, the pipeline and the tab "Result".
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { texts, withAll } from "../browser.js";
import { chooseWork, linesOf, press, retype, settled, show, text } from "../playground_page.js";
import { ANSWER, isShown, native, page, valueOf } from "./shared.js";

describe("editing", () => {
  test("a first visit shows a coloured example and its result", async () => {
    assert.ok((await texts(page, "#source .ir-opcode")).includes("alloca"));
    assert.ok((await texts(page, "#source .ir-global")).includes("@square"));
    assert.match(await linesOf(page, "result"), /phi i32/);
  });

  test("the result follows the keys, and an error stands at its place", async () => {
    await show(page, { source: ANSWER, passes: "O1" });
    assert.match(await linesOf(page, "result"), /ret i32 42/);
    await page.click("#source .cm-line:nth-child(2)");
    await page.keyboard.type("0");
    await settled(page);
    assert.match(await linesOf(page, "result"), /ret i32 420/);

    await page.keyboard.type(' %"😀" = add i32 %x, %xx');
    await settled(page);
    assert.equal(await text(page, "#source .cm-lintRange-error"), "%xx");
    assert.match(await text(page, "#source .faulty-line"), /mul i32 6, 70/);
    assert.match(await text(page, "#source-problems"), /^Line 2: error: .*%xx.*\nhint: did you mean '%x'/);
    assert.ok(await isShown("#result-is-old"));
    await page.click("#hide-editor");
    assert.match(await text(page, "#messages"), /error: .*%xx/);
    await page.click("#hide-editor");
    assert.equal(await text(page, "#messages"), "");

    await page.focus("#source .cm-content");
    await page.keyboard.press("Backspace");
    await settled(page);
    assert.equal(await text(page, "#source-problems"), "");
    assert.ok(!(await isShown("#result-is-old")));
  });

  test("each example opens without a message, but for the one with a fault", async () => {
    const titles = await texts(page, "#examples option");
    assert.equal(titles.length, 8);
    for (const title of titles) {
      await chooseWork(page, title);
      assert.equal(await text(page, "#messages"), "", title);
      assert.equal((await text(page, "#source-problems")) !== "", title.startsWith("A fault"), title);
    }
  });

  test("the picker has miniopt's pipelines and passes, and takes typed ones", async () => {
    const listed = [...native("", "--print-passes").matchAll(/^ {2}(\S+)/gm)].map((row) => row[1]);
    const offered = await withAll(page, "#pipeline option", (options) => options.map(({ value }) => value));
    assert.deepEqual(offered.slice(2), listed);

    await show(page, { source: ANSWER });
    assert.match(await linesOf(page, "result"), /mul/);
    await page.select("#pass-list", "constprop");
    await press(page, "#add-pass");
    assert.match(await linesOf(page, "result"), /ret i32 42/);
    await page.select("#pipelines", "O0");
    await settled(page);
    assert.equal(await valueOf("#passes"), "O0");
    assert.match(await linesOf(page, "result"), /mul/);

    await retype(page, "#passes", "-sccp -passes='repeat<2>( dce ), print<domtree>'");
    assert.match(await linesOf(page, "result"), /ret i32 42/);
    assert.match(await text(page, "#messages"), /@main/);
    assert.equal(await valueOf("#pipelines"), "Your own");
    await retype(page, "#passes", "gnv");
    assert.match(await text(page, "#messages"), /unknown pass 'gnv'/);
  });
});
