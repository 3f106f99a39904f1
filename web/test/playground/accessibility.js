// The keyboard, narrow windows and both themes.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertAccessible } from "../browser.js";
import { chooseWork, chord, linesOf, press, settled, show, text } from "../playground_page.js";
import { AVERAGE, page } from "./shared.js";

describe("for everybody", () => {
  const focused = () => page.evaluate(() => document.activeElement.closest("[id]")?.id);

  /** Returns what had the focus on the way. */
  async function tabTo(id) {
    const MOST_TABS = 30;
    const way = [];
    while (way.at(-1) !== id) {
      assert.ok(way.length < MOST_TABS, `Tab does not reach ${id}, but ${way}`);
      await page.keyboard.press("Tab");
      way.push(await focused());
    }
    return way;
  }

  async function key(name) {
    await page.keyboard.press(name);
    await settled(page);
  }

  test("the keyboard alone is enough, and no editor traps it", async () => {
    await show(page, {});
    await page.focus("#works");
    await key("ArrowDown");
    assert.equal(await text(page, "#name"), "squares.ll");
    assert.ok((await tabTo("result-tab")).includes("source"));
    assert.ok((await tabTo("save-result")).includes("result"));

    await chord(page, "Control", "Enter");
    await settled(page);
    assert.equal(await linesOf(page, "output"), "14");
    assert.equal(await focused(), "run");
    await tabTo("step-through");
    await key("Enter");
    await tabTo("to-end");
    await key("Enter");
    assert.match(await text(page, "#ending"), /^It exits with 0, after \d+ steps/);
    assert.equal(await focused(), "to-end");

    await tabTo("run-tab");
    await key("ArrowRight");
    await tabTo("copy-original");
    await key("Enter");
    assert.ok((await tabTo("findings")).includes("rewrite"));
    assert.match(await text(page, "#check-verdict"), /No difference/);
  });

  const WHITE = "rgb(255, 255, 255)";
  const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

  /** A theme changes nothing but colours, so the other one needs only the rules for those. */
  async function assertAccessibleInBothThemes() {
    const changeTheme = () =>
      page.$eval("#theme", (button) => {
        button.click();
        return getComputedStyle(document.body).backgroundColor;
      });
    await assertAccessible(page);
    assert.notEqual(await changeTheme(), WHITE);
    await assertAccessible(page, COLOUR_RULES);
    assert.equal(await changeTheme(), WHITE);
  }

  for (const width of [1400, 400]) {
    test(`each tab fits, and is accessible in both themes, at ${width} px`, async () => {
      await page.setViewport({ width, height: 800 });
      const rewrite = AVERAGE.replace("sdiv", "udiv");
      await show(page, { source: AVERAGE, rewrite, passes: "O1,print<loops>", input: "1 5" });
      for (const button of ["#result-tab", "#steps-tab", "#check-tab", "#run-tab", "#step-through"]) {
        await press(page, button);
        assert.doesNotMatch(await text(page, "#messages"), /error|failed/, button);
        assert.ok(await page.$eval("html", (root) => root.scrollWidth <= root.clientWidth), button);
        await assertAccessibleInBothThemes();
      }
      await chooseWork(page, "A fault");
      await assertAccessibleInBothThemes();
    });
  }
});
