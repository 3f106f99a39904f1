// The playground in Chromium. MINIOPT names the native program, whose results it must match.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { assertAccessible, launchChromium, openPage, texts } from "./browser.js";
import {
  chooseWork,
  chord,
  FOLDER,
  follow,
  fragmentOf,
  linesOf,
  press,
  retype,
  servePlayground,
  settled,
  show,
  text,
  visit,
  waitForText,
} from "./playground_page.js";
import { compile, inProject } from "./report_inputs.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const AVERAGE = read("../../examples/average.ll");
const LAB_PROGRAM = read("../playground/examples/shortest_paths.ll");
const ANSWER = "define i32 @main() {\n  %x = mul i32 6, 7\n  ret i32 %x\n}\n";
const looping = (body) => `declare void @putint(i32)
define void @main() {
  br label %again
again:
  ${body}
  br label %again
}`;

const scratch = mkdtempSync(join(tmpdir(), "miniopt-playground-"));
let browser, server, home, page, problems;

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

function native(bytes, ...words) {
  writeFileSync(join(scratch, "input.ll"), bytes);
  return execFileSync(process.env.MINIOPT, [...words, "input.ll"], { cwd: scratch, encoding: "utf8" });
}

const valueOf = (selector) => page.$eval(selector, (field) => field.value);
const isShown = (selector) => page.$eval(selector, (found) => found.checkVisibility());

/** Presses a button that saves a file, and returns that file's name and text. */
async function download(selector) {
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
    const offered = await page.$$eval("#pipeline option", (options) => options.map(({ value }) => value));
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
});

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

describe("never freezing", () => {
  test("an endless loop can be stopped, and typing replaces it", async () => {
    await follow(page, { source: looping("sdiv i128 7, 2"), tab: "run" });
    await page.waitForSelector('#stop[aria-disabled="false"]');
    assert.equal(await text(page, "#ending"), "It is running…");
    await press(page, "#stop");
    assert.equal(await text(page, "#status"), "Stopped");
    await page.click("#again");
    await page.waitForSelector('#stop[aria-disabled="false"]');
    await retype(page, "#source .cm-content", "define i32 @main() { ret i32 5 }");
    assert.match(await text(page, "#ending"), /^It exits with 5/);
  });

  test("endless output and endless recursion end by themselves", async () => {
    await show(page, { source: looping("call void @putint(i32 123456789)"), tab: "run" });
    assert.match(await text(page, "#messages"), /stopped after printing 2 MiB/);
    assert.match(await linesOf(page, "output"), /^123456789123456789/);
    await show(page, { source: looping("call void @main()"), tab: "run" });
    assert.match(await text(page, "#ending"), /^Line 5 .*1,?000,?000/);
  });

  test("a long standard input is only partly drawn", async () => {
    await show(page, { source: AVERAGE, tab: "run", input: "2\n".repeat(500_000) });
    assert.equal(await linesOf(page, "output"), "2");
    assert.ok((await texts(page, "#stdin .cm-line")).length < 1000);
  });

  test("a huge paste is optimized and only partly drawn, and a larger one is refused", async () => {
    const paste = (count) =>
      page.$eval(
        "#source .cm-content",
        (editor, count) => {
          const clipboardData = new DataTransfer();
          const definition = (_, index) => `define i32 @f${index}() {\n %x = mul i32 6, 7\n ret i32 %x\n}\n`;
          clipboardData.setData("text/plain", Array.from({ length: count }, definition).join(""));
          editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        },
        count,
      );
    await show(page, { passes: "constprop" });
    await paste(20_000);
    await settled(page);
    assert.match(await linesOf(page, "result"), /@f0.*ret i32 42/s);
    assert.ok((await texts(page, ".cm-line")).length < 1000);
    await paste(300_000);
    assert.match(await text(page, "#notice-text"), /Nothing was pasted.*16 MiB/);
  });
});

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

describe("files", () => {
  async function open(name, bytes, pane = "source") {
    writeFileSync(join(scratch, name), bytes);
    const [chooser] = await Promise.all([page.waitForFileChooser(), page.click(`#open-${pane}`)]);
    await chooser.accept([join(scratch, name)]);
  }

  test("a file gives the result of the command line, however it was saved", async () => {
    await show(page, { passes: "O2" });
    const utf16 = Buffer.from("\uFEFF" + LAB_PROGRAM, "utf16le");
    const forms = {
      "plain.ll": LAB_PROGRAM,
      "windows.ll": "\uFEFF" + LAB_PROGRAM.replaceAll("\n", "\r\n"),
      "little.ll": utf16,
      "big.ll": Buffer.from(utf16).swap16(),
    };
    const expected = native(LAB_PROGRAM, "-O2");
    for (const [name, bytes] of Object.entries(forms)) {
      await open(name, bytes);
      await waitForText(page, "#name", name);
      await settled(page);
      assert.equal((await download("#save-result")).text, expected, name);
    }
    assert.deepEqual(await download("#save-source"), { name: "big.ll", text: LAB_PROGRAM });
  });

  test("bytes that are not UTF-8 keep their meaning", async () => {
    const bytes = Buffer.from('; caf\xE9\n@s = constant [2 x i8] c"\xE9\xFF"\n', "latin1");
    await open("latin.ll", bytes);
    await waitForText(page, "#notice-text", "not UTF-8");
    await settled(page);
    assert.equal(await linesOf(page, "result"), native(bytes, "-O2"));
  });

  test("what is not IR is named for what it is", async () => {
    await open("x.bc", Buffer.from("BC\xC0\xDE\x35\x14\0\0", "latin1"));
    await waitForText(page, "#notice-text", "x.bc was not opened: it is LLVM bitcode");
    await open("bare.ll", Buffer.from(ANSWER, "utf16le"));
    await waitForText(page, "#notice-text", "UTF-16 without a byte-order mark");
    assert.equal(await text(page, "#name"), "latin.ll");
    await open("sum.c", read("../../examples/sum.c"));
    await waitForText(page, "#source-problems", "this looks like C source");
  });

  test("a rewrite can be opened and saved, and a file can be dropped", async () => {
    await show(page, { name: "a.ll", source: ANSWER, input: "1 2", tab: "check" });
    await open("b.ll", ANSWER.replace("7", "8"), "rewrite");
    await waitForText(page, "#check-verdict", "wrong");
    assert.deepEqual(await download("#save-rewrite"), {
      name: "a.rewrite.ll",
      text: ANSWER.replace("7", "8"),
    });
    await page.$eval("#source .cm-content", (editor) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["; dropped"], "dropped.ll"));
      editor.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    });
    await waitForText(page, "#name", "dropped.ll");
    assert.equal(await linesOf(page, "source"), "; dropped");
    assert.equal(await linesOf(page, "rewrite"), ANSWER.replace("7", "8"));
    await press(page, "#run-tab");
    assert.equal(await linesOf(page, "stdin"), "1 2");
  });

  test("the folder has under 3 MB when it is compressed", () => {
    const files = readdirSync(FOLDER).map((name) => readFileSync(join(FOLDER, name)));
    assert.ok(gzipSync(Buffer.concat(files)).length < 3e6);
  });

  test("the folder has the licences of what it bundles", () => {
    assert.match(
      readFileSync(join(FOLDER, "licences.txt"), "utf8"),
      /@codemirror\/view [\d.]+\s+MIT License/,
    );
  });

  test("opened from a file, the page says what to do", async () => {
    const folder = pathToFileURL(FOLDER).href;
    const other = await openPage(browser, folder);
    await other.page.goto(`${folder}/index.html`);
    assert.match(
      await other.page.$eval("body", ({ innerText }) => innerText),
      /needs a web server.*http\.server/s,
    );
    assert.deepEqual(other.problems, []);
    await other.page.close();
  });
});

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

  const looks = [
    { theme: "light", width: 1400 },
    { theme: "dark", width: 400 },
  ];
  for (const { theme, width } of looks) {
    test(`each tab is accessible and fits, ${theme} at ${width} px`, async () => {
      await page.setViewport({ width, height: 800 });
      if (theme === "dark") await page.click("#theme");
      const background = await page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
      assert.equal(background === "rgb(255, 255, 255)", theme === "light");

      const rewrite = AVERAGE.replace("sdiv", "udiv");
      await show(page, { source: AVERAGE, rewrite, passes: "O1,print<loops>", input: "1 5" });
      for (const button of ["#result-tab", "#steps-tab", "#check-tab", "#run-tab", "#step-through"]) {
        await press(page, button);
        assert.doesNotMatch(await text(page, "#messages"), /error|failed/, button);
        assert.ok(await page.$eval("html", (root) => root.scrollWidth <= root.clientWidth), button);
        await assertAccessible(page);
      }
      await chooseWork(page, "A fault");
      await assertAccessible(page);
    });
  }
});
