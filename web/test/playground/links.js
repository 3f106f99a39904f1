// Links, good and bad.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { openPage } from "../browser.js";
import {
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
import { ANSWER, AVERAGE, browser, download, home, isShown, page, valueOf } from "./shared.js";

describe("links", () => {
  // These were made by the first release. Every later one must open them: never change them.
  const VERSION_1 = {
    result:
      "#v1=eJyrVspLzE1VslJKLzq87fD8VL2cHCUdpeL80qJkkGhKalpmXqpCprGRgkNuYmaehqZCdUyegoJqhYKtQm5pDljGTEfB" +
      "HCRYlFoC5qtWxOTVxuQp6SgVJBYXpxYrWSn5GynVAgB5BCGM",
    whole:
      "#v1=eJxd0DFrwzAQhuG_chy4JFSU1O2kYOjSuUNXL6p9cQ6kk5DOdWjIfy9K4g4d9X7oAemM4gKhxeUYPT15jwZLnPNQ20iD" +
      "d5mAX1p4m0hZdLPtZaQDy70Gx7LZwrkXgKb4qNCB8z4Oru7XKtDB4Lz_zwAUjXe9EQNJ84243jpBB2H2f-vVyqS3cOrl0gsa" +
      "TK4UKmgxUGgzTWhQ3RdazHOdjzxSeR9ZY0areSaD30wLWjzMMihH6ZrXXX3EQ1FK3TMaZEmzosV2h6Yy5SMpB_6hcSWW7FJZ" +
      "D1w-lVJimdZSJbStwcXpcESLzQkeodKZlsxav3YPgYXw8gvneHl_",
  };

  async function followFragment(fragment, selector, expected) {
    await page.evaluate((fragment) => (location.hash = fragment), fragment);
    await waitForText(page, selector, expected);
    await settled(page);
  }

  test("those of version 1 open", async () => {
    await followFragment(VERSION_1.result + ").", "#name", "größe.ll");
    assert.match(await linesOf(page, "result"), /ret i32 42/);

    await followFragment(VERSION_1.whole, "#name", "whole.ll");
    assert.equal(await valueOf("#passes"), "mem2reg");
    assert.equal(await linesOf(page, "stdin"), "20");
    assert.equal(await text(page, "#ending"), "After 2 steps, line 7 is next.");
    assert.equal(await text(page, "#values tr:first-child"), "%x + 141");
    assert.equal((await page.$$("#run-panel input:checked")).length, 2);
    assert.ok(!(await isShown("#source")));
    await press(page, "#check-tab");
    assert.equal(await linesOf(page, "rewrite"), "; mine");
    await press(page, "#steps-tab");
    assert.match(await text(page, "#viewer"), /@main/);
  });

  test("a copied link brings the whole state to another browser", async () => {
    await browser
      .defaultBrowserContext()
      .overridePermissions(home, ["clipboard-read", "clipboard-sanitized-write"]);
    await show(page, { source: AVERAGE, passes: "lab", tab: "run", rewrite: "; é" });
    await retype(page, "#stdin .cm-content", "1 9");
    await press(page, "#step-through");
    await press(page, "#over");
    await page.click("#copy-link");
    await waitForText(page, "#notice-text", "The link is copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());

    const stranger = await browser.createBrowserContext();
    const other = await openPage(stranger, home);
    await visit(other.page, link);
    assert.equal(await text(other.page, "#values tr"), "%count1");
    assert.equal(await other.page.$eval("#passes", ({ value }) => value), "lab");
    await press(other.page, "#check-tab");
    assert.equal(await linesOf(other.page, "rewrite"), "; é");
    assert.deepEqual(other.problems, []);
    await stranger.close();
  });

  test("a bad link gets a message, and changes nothing", async () => {
    await show(page, { source: ANSWER });
    const good = fragmentOf({ source: AVERAGE });
    const cases = [
      [good.slice(0, -3), "damaged"],
      [good.replace("v1", "v2"), "needs a newer release"],
      [good.slice(0, 40) + "AAAA" + good.slice(44), "damaged"],
      [fragmentOf({ source: " ".repeat(20_000_000) }), "unpacks to more than 4 MiB"],
      [fragmentOf({ passes: ["-O2", "--run"] }), "damaged"],
      [fragmentOf({ step: -1 }), "damaged"],
      [fragmentOf({ passes: "dce,".repeat(500_000) }), "damaged"],
      [fragmentOf(null), "damaged"],
      ["#top", "damaged"],
    ];
    for (const [fragment, message] of cases) {
      await page.$eval("#close-notice", (close) => close.click());
      await followFragment(fragment, "#notice-text", message);
      assert.equal(await linesOf(page, "source"), ANSWER);
    }
  });

  test("a link cannot give options", async () => {
    for (const passes of ["--run", "dce --version", "dce\n--load-pass-plugin=x", "@input.ll", "dce\0--run"]) {
      await show(page, { source: ANSWER, passes });
      assert.match(
        await text(page, "#messages"),
        /^miniopt: error: .*(unknown pass|in the pipeline)/,
        passes,
      );
    }
    await show(page, { name: "--version", source: ANSWER, words: ["--run"], tab: "of a later release" });
    assert.match(await linesOf(page, "result"), /mul i32 6, 7/);
  });

  test("markup stays text, wherever it is", async () => {
    const markup = "</script><img src=x onerror=alert(1)>";
    const source = `@s = constant [38 x i8] c"${markup}\\00"
      declare i32 @puts(ptr)
      define i32 @"${markup}"(i32 %"${markup}") { call i32 @puts(ptr @s) ret i32 0 }
      define i32 @main() { call i32 @"${markup}"(i32 1) unreachable }`;
    const rewrite = source.replace("ret i32 0", "ret i32 1");
    await show(page, { name: `${markup}.html`, source, rewrite, input: markup, watch: markup });
    const places = [
      ["#result-tab", "#result"],
      ["#steps-tab", "#viewer"],
      ["#check-tab", "#findings"],
      ["#run-tab", "#output"],
      ["#run", "#profile"],
      ["#step-through", "#values"],
      ["#step", "#calls"],
    ];
    for (const [button, place] of places) {
      await press(page, button);
      assert.ok((await text(page, place)).includes(markup), place);
      assert.equal(await page.$("img[onerror]"), null);
    }
    assert.match((await download("#save-source")).name, /\.ll$/);
  });

  test("the page's policy allows no other source", async () => {
    const policy = await page.$eval('meta[http-equiv="Content-Security-Policy"]', ({ content }) => content);
    assert.match(policy, /^default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/);
    const sources = policy.split(";").flatMap((directive) => directive.trim().split(" ").slice(1));
    assert.deepEqual(
      sources.filter((source) => !source.startsWith("'")),
      ["data:"],
    );
  });
});
