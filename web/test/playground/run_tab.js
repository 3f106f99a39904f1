// The tab "Run".
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { texts } from "../browser.js";
import { chooseWork, chord, linesOf, press, retype, settled, show, text } from "../playground_page.js";
import { compile, inProject } from "../report_inputs.js";
import { ANSWER, AVERAGE, isShown, page } from "./shared.js";

describe("running", () => {
  test("a run reads standard input, and has the profile of the command line", async () => {
    await show(page, { source: AVERAGE, tab: "run" });
    await retype(page, "#stdin .cm-content", "2 10 20");
    assert.equal(await linesOf(page, "output"), "15");
    assert.equal(await text(page, "#ending"), "It exits with 0, after 25 instructions.");
    assert.deepEqual(await texts(page, "#profile-functions tr > *"), [
      "@average",
      "1",
      "21",
      "@main",
      "1",
      "4",
    ]);
    assert.ok((await texts(page, "#profile-opcodes tr")).includes("sdiv1"));
  });

  test("the passes may run first, and arithmetic may wrap", async () => {
    await show(page, { source: ANSWER, passes: "O1", tab: "run" });
    await press(page, "#runs-optimized");
    assert.equal(await text(page, "#ending"), "It exits with 42, after 1 instruction.");
    await show(page, { source: ANSWER.replace("mul i32 6", "add nsw i32 2147483647"), tab: "run" });
    assert.match(await text(page, "#ending"), /poison/);
    await press(page, "#wraps");
    assert.match(await text(page, "#ending"), /^It exits with 6,/);
  });

  test("a module without a main says so", async () => {
    await show(page, { source: ANSWER.replace("main", "f"), tab: "run" });
    assert.match(await text(page, "#messages"), /does not define @main/);
    await press(page, "#step-through");
    assert.match(await text(page, "#messages"), /does not define @main/);
  });

  test("a fault points at its line, and one can step back from it", async () => {
    await chooseWork(page, "A fault");
    assert.match(await text(page, "#ending"), /^Line 14 .*out of bounds of %items/);
    assert.equal(await text(page, "#source .faulty-line"), "  store i32 %item, ptr %place");
    await press(page, "#ending button:last-child");
    assert.match(await text(page, "#ending"), /^Line 14 .*out of bounds/);
    await press(page, "#back");
    assert.equal(await text(page, "#ending"), "After 28 steps, line 14 is next.");
    assert.ok((await texts(page, "#values tr")).includes("%place<%items+16>"));
  });

  test("a fault is marked after half a line of standard error, and found in a hidden editor", async () => {
    const source = `@stderr = external global ptr
      declare i32 @fputc(i32, ptr)
      define i32 @main() { %file = load ptr, ptr @stderr call i32 @fputc(i32 63, ptr %file)
        unreachable }`;
    await show(page, { source, tab: "run", hidesEditor: true });
    await page.click("#ending button");
    assert.ok(await isShown("#source"));
    assert.match(await text(page, "#source .faulty-line"), /unreachable/);
    assert.equal(await text(page, "#messages"), "?");
  });

  test("with -g, a step shows variables and operands, and the viewer says how to get the source", async () => {
    const compiled = async (...flags) =>
      readFileSync(await compile("sum", inProject("web/test/inputs/sum.c"), "-g", ...flags), "utf8");
    await show(page, { source: await compiled(), tab: "run", isStepping: true, step: 1 });
    assert.ok((await texts(page, "#values tr")).includes("items[1, -2, 3, 4]"));
    assert.equal(await page.$eval(".current-line", ({ dataset }) => dataset.note), "*%items = [1, -2, 3, 4]");
    await press(page, "#steps-tab");
    assert.match(await text(page, "#viewer .source-lines"), /sum\.c is not included: .*-gembed-source/);
    await show(page, { source: await compiled("-gembed-source"), tab: "steps" });
    assert.match(await text(page, "#viewer .source-lines"), /int printf/);
  });

  test("stepping goes forwards and backwards, with the values and the line", async () => {
    const line = () => text(page, "#source .current-line");
    await show(page, { source: AVERAGE, tab: "run", input: "2 3 -8", watch: "@total; nothing" });
    await press(page, "#step-through");
    assert.match(await line(), /@getarray/);
    await press(page, "#step");
    assert.deepEqual(await texts(page, "#values tr"), [
      "@total0",
      "nothingerror: there is no 'nothing' here",
      "%count2",
    ]);

    await page.focus("#source .cm-content");
    await chord(page, "Control", "End");
    await press(page, "#to-cursor");
    assert.match(await text(page, "#messages"), /no instruction at the cursor/);
    assert.match(await text(page, "#ending"), /^After 1 step,/);

    await page.click("#source .cm-line:nth-child(17)");
    await press(page, "#to-cursor");
    await press(page, "#to-cursor");
    assert.equal(await line(), "  store i32 %more, ptr @total");
    assert.equal(await page.$eval(".current-line", ({ dataset }) => dataset.note), "%more = -5");
    assert.match(
      await text(page, "#calls li"),
      /^#0 +@average\(%items = <@items>, %count = 2\).*\n#1 +@main/,
    );
    await press(page, "#step");
    assert.deepEqual(await texts(page, "#values mark"), ["-5"]);
    await press(page, "#back");
    assert.equal(await text(page, "#values tr:first-child"), "@total3");

    await press(page, "#out");
    assert.match(await line(), /@putint/);
    assert.equal(await linesOf(page, "output"), "");
    await press(page, "#to-end");
    assert.equal(await text(page, "#ending"), "It exits with 0, after 21 steps.");
    await press(page, "#back");
    assert.equal((await linesOf(page, "output")).trim(), "-2");
    await press(page, "#back");
    assert.equal(await linesOf(page, "output"), "");

    await press(page, "#to-start");
    await page.$eval("#over", (over) => [over.click(), over.click()]);
    await settled(page);
    assert.match(await line(), /@putint/);
  });

  test("what a program prints is not taken for the debugger's words", async () => {
    const printed = "(miniopt) The program exits with 7";
    const source = `@s = constant [35 x i8] c"${printed}\\00"
      declare i32 @puts(ptr)
      define i32 @main() { call i32 @puts(ptr @s) ret i32 0 }`;
    await show(page, { source, tab: "run", isStepping: true, step: 1, watch: "1\nquit" });
    assert.equal(await linesOf(page, "output"), printed + "\n");
    assert.equal(await text(page, "#ending"), "After 1 step, line 3 is next.");
  });
});
