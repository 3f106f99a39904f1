// The tab "Passes".
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { texts } from "../browser.js";
import { chooseWork, linesOf, press, retype, settled, show, text, waitForText } from "../playground_page.js";
import { AVERAGE, download, isShown, page } from "./shared.js";

describe("the passes", () => {
  test("the viewer has the graph and the analyses, follows an edit, and keeps its place", async () => {
    await show(page, { source: AVERAGE, passes: "dce", tab: "steps", view: "function=%40average" });
    assert.deepEqual(await texts(page, "#viewer .flow .node text"), ["entry", "loop", "done"]);
    await page.click("#viewer [data-tab=dominators]");
    assert.equal((await page.$$("#viewer .dominators .edge")).length, 2);
    await page.click("#viewer [data-tab=loops]");
    assert.ok((await texts(page, "#viewer .loops code")).includes("%loop"));
    await page.click("#viewer [data-tab=liveness]");
    await retype(page, "#passes", "mem2reg");
    assert.match(await text(page, "#viewer .passes"), /mem2reg/);
    await page.reload();
    await settled(page);
    assert.equal((await texts(page, "#viewer .liveness .in code"))[0], "%items %count");
  });

  test("the viewer shows the steps, and they can be saved as a report", async () => {
    await show(page, {
      name: "a.ll",
      source: AVERAGE,
      passes: "inline,licm",
      tab: "steps",
      view: "function=%40average&step=0",
    });
    assert.match(await text(page, "#viewer"), /licm.*sdiv i32 %more, %count/s);
    const report = await download("#save-report");
    assert.equal(report.name, "a.report.html");
    assert.match(report.text, /^<!doctype html>.*@average/is);
  });

  test("Back and Forward undo and redo moves in the viewer, and keep what was typed", async () => {
    const isAt = (pass) => waitForText(page, "#viewer .pass-name", pass);
    const view = "function=%40average&step=0";
    await show(page, { name: "moves.ll", source: AVERAGE, passes: "dce,licm", tab: "steps", view });
    await page.focus("#viewer .steps");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowDown");
    await isAt("licm");
    await page.focus("#source .cm-content");
    await page.keyboard.type(";");
    await press(page, "#result-tab");
    await page.evaluate(() => history.back());
    await isAt("dce");
    assert.ok(await isShown("#viewer"));
    await page.evaluate(() => history.forward());
    await isAt("licm");

    await chooseWork(page, "A fault");
    await page.evaluate(() => history.back());
    await waitForText(page, "#name", "moves.ll");
    await page.reload();
    await settled(page);
    await page.evaluate(() => history.go(-2));
    await isAt("input");
    assert.match(await linesOf(page, "source"), /^;; Reads/);
  });
});
