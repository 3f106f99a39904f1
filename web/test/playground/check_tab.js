// The tab "Check a rewrite".
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { chooseWork, press, retype, show, text } from "../playground_page.js";
import { AVERAGE, page } from "./shared.js";

describe("checking a rewrite", () => {
  test("a wrong one gets a counterexample, and a right one is only called tested", async () => {
    await chooseWork(page, "A wrong rewrite");
    assert.equal(await text(page, "#check-verdict"), "The rewrite is wrong.");
    assert.match(await text(page, "#findings"), /@halve: wrong: for %x = -1 it returns -1, not 0/);
    await press(page, "#copy-original");
    assert.match(await text(page, "#check-verdict"), /tested, not proved/);
    assert.match(await text(page, "#findings"), /^@halve: tested on [\d,]+ inputs/);
    assert.equal(await text(page, "#messages"), "");
    await retype(page, "#rewrite .cm-content", "oops");
    assert.equal(await text(page, "#check-verdict"), "It could not be checked.");
    assert.equal(await text(page, "#rewrite .cm-lintRange-error"), "oops");
  });

  test("a mistake that main does not reach is found", async () => {
    const rewrite = AVERAGE.replace("sdiv", "udiv");
    await show(page, { source: AVERAGE, rewrite, tab: "check" });
    assert.match(await text(page, "#findings li:first-child"), /^@average: wrong/);
  });
});
