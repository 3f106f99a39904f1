// Uses reports as a student would.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { after, afterEach, beforeEach, describe, test } from "node:test";
import {
  assertAccessible,
  launchChromium,
  launchFirefox,
  openPage,
  painted,
  texts,
  withAll,
} from "./browser.js";
import { compile, deadFunction, inProject, longFunction, report, save } from "./report_inputs.js";

const sumInput = await compile("sum", inProject("web/test/inputs/sum.c"), "-g");
const lostInput = save("lost.ll", readFileSync(sumInput, "utf8").replaceAll("sum.c", "lost.c"));
const manyFunctions = ["zebra", "f10", "f9", "main", "Apple"].map((name) => deadFunction(name, 3));
const [chromium, sum, lost, why, long, many, hostile] = await Promise.all([
  launchChromium(),
  report("sum", sumInput, "-passes=dce,mem2reg,dce,inline,simplifycfg"),
  report("lost", lostInput, "-mem2reg"),
  report("why", inProject("web/test/inputs/why_not.ll"), "-passes=inline,dce,licm,dce,loop-unroll,gvn"),
  report("long", save("long.ll", longFunction()), "-dce", "-dce"),
  report("many", save("many.ll", manyFunctions.join("") + deadFunction("huge", 100001)), "-verify"),
  report(
    "hostile",
    inProject("test/lit/explain/Inputs/hostile.ll"),
    "-dce",
    "-mem2reg",
    "-dce",
    "-simplifycfg",
  ),
]);
after(() => chromium.close());

const opened = await openPage(chromium, "file:");
let { page } = opened;

beforeEach(() => opened.page.setViewport({ width: 1400, height: 800 }));
afterEach(async () => {
  await opened.page.evaluate(() => location.protocol === "file:" && localStorage.clear());
  assert.deepEqual(opened.problems.splice(0), []);
});

let visits = 0;

/** The query makes it a new page, even if only the position differs. */
async function open({ url }, position = {}) {
  await page.goto(`${url}?${++visits}#${new URLSearchParams(position)}`);
  await painted(page);
}

const all = (selector) => texts(page, selector);
const one = (selector) => page.$eval(selector, (element) => element.textContent);
const count = async (selector) => (await all(selector)).length;
const pass = () => one(".pass-name");
const shownFunction = () => page.$eval(".picker input", (field) => field.value);
const hasFocus = (selector) => page.evaluate((wanted) => document.activeElement.matches(wanted), selector);
const focusedText = () => page.evaluate(() => document.activeElement.textContent);
const boxOf = (selector) => page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
const scrollOf = (selector) => page.$eval(selector, (element) => element.scrollTop);
const isPressed = (name) => page.$eval(`[data-toggle=${name}]`, (button) => button.ariaPressed === "true");

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** The first that matches, and has the text in it. */
async function click(selector, text = "") {
  const find = (wanted, part) =>
    [...document.querySelectorAll(wanted)].find((each) => each.textContent.includes(part));
  const found = (await page.evaluateHandle(find, selector, text)).asElement();
  assert.ok(found, `there is no ${selector} with "${text}"`);
  await found.click();
}

/** The text of those that match and can be seen in their panel. */
function inView(selector) {
  return withAll(page, selector, (elements) =>
    elements
      .filter((element) => {
        const { top, bottom } = element.getBoundingClientRect();
        const view = element.closest(".long-list, .canvas").getBoundingClientRect();
        return top >= view.top - 1 && bottom <= view.bottom + 1;
      })
      .map((element) => element.textContent),
  );
}

async function drag(from, right, down) {
  await page.mouse.move(from.x + from.width / 2, from.y + from.height / 2);
  await page.mouse.down();
  await page.mouse.move(from.x + from.width / 2 + right, from.y + from.height / 2 + down, { steps: 3 });
  await page.mouse.up();
}

/** How many Tabs it takes. */
async function tabTo(selector) {
  for (let tabs = 1; tabs <= 30; ++tabs) {
    await press("Tab");
    if (await hasFocus(selector)) return tabs;
  }
  assert.fail(`Tab does not reach ${selector}`);
}

async function followMainPath() {
  await open(hostile);
  assert.equal(await pass(), "mem2reg");
  assert.deepEqual(await all(".step.idle .pass"), ["dce", "dce"]);
  assert.ok((await all(".removed code")).includes("  %i = alloca i32"));
  assert.match((await all(".added code")).join(), /phi/);
  assert.deepEqual(await all(".flow .node text"), ["entry", "loop", "last", "done"]);
  assert.deepEqual(await all(".node.loop text"), ["loop"]);
  assert.deepEqual(await all(".node.changed text"), ["entry", "loop"]);
  assert.equal(await one(".remark .message"), "%i is kept in registers");

  await click('.diff [data-value="%more"]');
  assert.deepEqual(await all(".diff .chosen"), Array(4).fill("%more"));
  assert.equal(await count(".diff .chosen.definition"), 2);
  const moves = {
    ArrowDown: "dce",
    ArrowLeft: "mem2reg",
    "[": "input",
    ArrowUp: "input",
    ArrowRight: "mem2reg",
  };
  for (const [key, name] of [...Object.entries(moves), ["]", "simplifycfg"]]) {
    await press(key);
    assert.equal(await pass(), name, key);
  }
  assert.equal(await count(".flow .node"), 3);
  await page.reload();
  assert.equal(await pass(), "simplifycfg");
  assert.equal(await one(".diff .chosen"), "%more");

  await open(sum, { function: "@sumOfSquares", step: 2 });
  await click(".source-line", "items[i] < 0");
  assert.match((await all(".line.from-source")).join(), /%idxprom = sext/);
  await open(long);
  await press("n");
  assert.match((await inView(".line.marked")).join(), /%dead350/);
}

test("the main path works in Chromium", followMainPath);

test("the main path works in Firefox", async (context) => {
  const firefox = await launchFirefox();
  context.after(() => {
    page = opened.page;
    return firefox.close();
  });
  const tab = await openPage(firefox, "file:");
  page = tab.page;
  await followMainPath();
  assert.deepEqual(tab.problems, []);
});

test("names and source code stay text", async () => {
  const name = '@"</script><script>window.hacked=1</script>"';
  const value = '%"<img src=x onerror=window.hacked=1>"';
  await open(hostile, { function: name, value, list: "uses" });
  assert.equal(await shownFunction(), name);
  assert.ok((await all(".added .ir-local")).includes(value));
  for (const tab of ["dominators", "loops", "liveness", "all-remarks"]) await click(`[data-tab=${tab}]`);
  assert.equal(await one(".liveness .in .chosen"), value);
  await click(".picker input");
  assert.ok((await all(".functions .name")).includes(name));
  assert.equal(await page.evaluate(() => window.hacked ?? document.querySelector("img")), null);

  await open(sum, { function: "<img src=x>" });
  assert.match(await one(".notice"), /no function <img src=x> here/);
  assert.match((await all(".source-line")).join(), /<b>%s<\/b>/);
  assert.equal(await count("main img, .source b"), 0);
});

test("each step has its dominator tree, loops and liveness", async () => {
  await open(hostile, { view: "dominators" });
  const edges = await withAll(page, ".dominators .edge", (paths) => paths.map((path) => path.dataset.edge));
  assert.deepEqual(edges, ["0 1", "1 2", "2 3"]);
  await click("[data-tab=loops]");
  assert.deepEqual(await all(".loops .names code"), ["%loop", "%loop", "%last"]);
  await click("[data-tab=liveness]");
  assert.deepEqual(await all(".liveness .in code"), ["%n", "%n", "%next", "%next"]);
  await press("ArrowLeft");
  assert.deepEqual(await all(".liveness .in code"), ["%n", "%n %i", "%next", "%next"]);
});

describe("the C source", () => {
  test("stands beside the IR, linked both ways", async () => {
    await open(sum, { function: "@sumOfSquares", step: 2 });
    assert.ok((await boxOf(".source")).left >= (await boxOf(".diff")).right);
    await click(".line .ir-opcode", "icmp");
    assert.match((await inView(".source-line[aria-selected=true]")).join(), /^8 +for \(int i = 0/);

    await click(".source-line", "sum += square");
    const lines = await all(".line.from-source");
    assert.ok(lines.every((line) => line.startsWith("10")));
    assert.match(lines.join(), /call i32 @square/);
    assert.ok((await inView(".line.marked")).length > 0);
    assert.match(await one(".sources"), /Includes 1 source file.*sum\.c is included/);
  });

  test("is known for an inlined instruction, whose location is new", async () => {
    await open(sum, { function: "@sumOfSquares", step: 4 });
    assert.doesNotMatch(await one(".diff"), /!dbg/);
    await click(".line.added", "mul nsw");
    assert.match(
      await one(".source-status"),
      /^sum\.c:4:\d+ in square, inlined at sum\.c:10:\d+ in sumOfSquares$/,
    );
    assert.match(await one(".source-line[aria-selected=true]"), /return x \* x/);
    await click(".source-line", "sum += square");
    assert.match((await all(".line.added.from-source")).join(), /mul nsw/);
  });

  test("is named with the reason if it cannot be read", async () => {
    await open(lost);
    assert.match(await one(".source-lines"), /lost\.c is not included: it was not found/);
    assert.match(await one(".sources summary"), /lacks 1/);
  });

  test("has its debug records hidden unless they are asked for", async () => {
    await open(sum, { function: "@sumOfSquares", step: 2 });
    assert.doesNotMatch(await one(".diff"), /dbg_/);
    await click("[data-toggle=debug]");
    assert.match(await one(".diff"), /#dbg_value\(ptr %items.*; items/);
  });
});

describe("a value that is followed", () => {
  test("has its blocks marked, and its uses listed and reached", async () => {
    await open(long, { step: 0 });
    await click('.diff [data-value="%far"]');
    assert.deepEqual(await all(".node.defines text"), ["entry"]);
    assert.deepEqual(await all(".use .role"), ["definition in %entry", "use in %b600", "use in %b999"]);

    await click(".use", "%b999");
    assert.match((await inView(".line.marked")).join(), /%v1000 = add i32 %v999, %far/);
    assert.deepEqual(await inView(".node.uses text"), ["b999"]);
    assert.ok((await scrollOf(".diff")) > 4000);
    await click(".use", "definition");
    assert.match((await inView(".line.marked")).join(), /%far = xor/);
  });

  test("is reached inside a fold", async () => {
    await open(long, { step: 1, value: "%far", list: "uses" });
    await click(".use", "%b999");
    assert.match((await inView(".line.marked")).join(), /%v1000 = add/);
  });
});

describe("a large function", () => {
  test("has what is unchanged folded, and offers the next change", async () => {
    await open(long);
    assert.equal(await one(".change-counter"), "4 changes");
    assert.match(await one(".fold"), /^Show 5\d\d unchanged lines/);
    for (const name of ["%dead350", "%dead600", "%dead850", "%dead100"]) {
      await click(".code-tools button", "Next change");
      assert.match((await inView(".line.marked")).join(), new RegExp(name));
    }
    await press("p");
    assert.equal(await one(".change-counter"), "4 of 4 changes");
    await press("n");
    await click(".fold");
    assert.match(await one(".diff"), /%far = xor/);
  });

  test("has only what is in view drawn", async () => {
    await open(long, { step: 2 });
    assert.ok((await count(".row")) < 60 && (await count(".node")) < 60);
    await page.$eval(".diff", (diff) => diff.scrollTo(0, diff.scrollHeight));
    await painted(page);
    assert.deepEqual((await inView(".line code")).slice(-2), ["  ret i32 0", "}"]);
    assert.ok((await count(".row")) < 60);
  });

  test("has a graph that zooms and pans", async () => {
    await open(long, { step: 0 });
    const width = async () => (await boxOf(".flow svg")).width;
    const start = await width();
    await click('.flow [aria-label="Zoom in"]');
    assert.ok((await width()) > start);
    await click('.flow [aria-label="Zoom out"]');
    assert.ok(Math.abs((await width()) - start) < 1);

    await drag(await boxOf(".flow .canvas"), 0, -250);
    assert.ok((await scrollOf(".flow .canvas")) >= 240);
    assert.equal(await count(".node.current"), 0);
    await page.hover(".flow .canvas");
    await page.keyboard.down("Control");
    await page.mouse.wheel({ deltaY: -120 });
    await page.keyboard.up("Control");
    await page.waitForFunction(
      (old) => document.querySelector(".flow svg").getBoundingClientRect().width > old * 1.2,
      {},
      start,
    );
    await click(".flow button", "Fit");
    assert.equal((await inView(".flow .node")).length, 1002);
  });
});

describe("a large module", () => {
  test("has its functions sorted, and searched", async () => {
    await open(many);
    await click(".picker input");
    const names = ["@Apple", "@f9", "@f10", "@huge", "@main", "@zebra", "the global variables"];
    assert.deepEqual(await all(".functions .name"), names);
    await page.keyboard.type("F1");
    assert.deepEqual(await all(".functions .name"), ["@f10"]);
    await press("Enter");
    assert.match(await one(".diff"), /define i32 @f10/);
  });

  test("names what is left out, and says when a link points at nothing", async () => {
    assert.match(many.stderr, /leaves out 1 function: @huge\. Choose functions with -filter-print-funcs/);
    await open(many, { function: "@huge" });
    assert.match(await one(".left-out"), /Leaves out 1 function.*@huge/);
    assert.match(await one(".notice"), /@huge is left out.*This is @main instead/);
    const links = {
      "function=@absent": /no function @absent here\. This is @main instead/,
      "function=@zebra&step=99": /step does not exist: @zebra has the steps 0 to 1/,
      "function=@zebra&step=x": /step does not exist/,
      "function=@zebra&line=99": /line does not exist/,
      "function=@zebra&value=%25y": /no %y at this step/,
      "function=@zebra&source=a.c:1": /No instruction comes from a\.c:1/,
      "function=@zebra&step=1": /^$/,
    };
    for (const [link, notice] of Object.entries(links)) {
      await page.goto(`${page.url().split("#")[0]}#${link}`);
      assert.match(await one(".notice"), notice);
    }
  });

  test("fits whole if it is stb_image", async () => {
    const input = await compile("stb", inProject("test/real/stb_image.c"), "-g");
    const stb = await report("stb", input, "-O2");
    assert.equal(stb.stderr, "");
    assert.ok(statSync(stb.path).size < 15e6);
    await open(stb, { function: "@stbi__load_main", step: 30 });
    assert.ok(Number(await one(".step[aria-selected=true] .size")) > 5000);
    assert.ok((await count(".node")) > 0 && (await count(".viewer *")) < 4000);
    await click(".picker input");
    const defined = readFileSync(input, "utf8").match(/^define /gm).length;
    assert.equal(await one(".picker .caption"), `${defined} functions`);
  });
});

describe("a step that says why not", () => {
  test("is marked, and neither skipped nor hidden as idle", async () => {
    await open(why, { step: 1 });
    assert.deepEqual((await all(".step:has(.why-not) .pass")).slice(0, 2), ["licm", "loop-unroll"]);
    assert.deepEqual(await all(".step.idle .pass"), ["dce", "dce"]);
    await click("[data-toggle=hide-idle]");
    assert.deepEqual(await all(".steps .pass"), ["input", "inline", "licm", "loop-unroll", "gvn"]);
    await press("ArrowRight");
    assert.deepEqual([await pass(), await one(".change-counter")], ["licm", "No change"]);
  });

  test("has its remarks in the list of all", async () => {
    await open(why, { step: 0, list: "all-remarks" });
    await page.focus(".all-remarks");
    await press("Home");
    assert.deepEqual(
      [await pass(), await one(".all-remarks [aria-selected=true] .pass")],
      ["inline", "inline"],
    );
    await press("End");
    assert.equal(await pass(), "gvn");
    let ofEachStep = 0;
    for (let step = 0; step <= 6; ++step) {
      await page.goto(`${page.url().split("#")[0]}#step=${step}`);
      ofEachStep += Number(await one("[data-tab=remarks] .count"));
    }
    assert.ok(ofEachStep >= 15);
    assert.equal(Number(await one("[data-tab=all-remarks] .count")), ofEachStep);
  });

  test("shows each remark's instruction as it is named at that step", async () => {
    await open(why, { step: 5 });
    const labels = new Set();
    for (let index = 0; index < 5; ++index) {
      await (index === 0 ? click(".remarks .remark") : press("ArrowDown"));
      const quote = await one(".remark[aria-selected=true] code");
      assert.deepEqual(await inView(".line.marked code"), [quote]);
      labels.add(quote.match(/^for\.body[^:]*/)[0]);
    }
    assert.equal(labels.size, 5);

    await open(why, { step: 3 });
    await page.focus(".remarks");
    await press("Home");
    const [name] = (await one(".remark[aria-selected=true] .message")).split(" ");
    assert.match(name, /^%value\.i\.\d$/);
    assert.equal(await one(".line.marked .definition"), name);
    await press("ArrowDown");
    assert.match(await one(".line.marked"), /store i32|call void @observe/);
  });

  test("shows a remark on an instruction that the step removes", async () => {
    await open(hostile);
    await click(".remark");
    assert.deepEqual(await inView(".line.removed.marked code"), ["  %i = alloca i32"]);
  });

  test("opens with its remarks at the top", async () => {
    await open(why, { step: 3 });
    await page.$eval(".remarks", (list) => list.scrollTo(0, 80));
    await painted(page);
    assert.equal(await scrollOf(".remarks"), 80);
    await press("ArrowRight");
    assert.ok(await page.$eval(".remarks", (list) => list.scrollHeight > list.clientHeight));
    assert.equal(await scrollOf(".remarks"), 0);
  });
});

describe("a narrow window", () => {
  test("has the diff in one column, and wide enough", async () => {
    await open(sum, { function: "@sumOfSquares" });
    assert.equal(await count(".row:first-child .line"), 2);
    for (const width of [683, 400]) {
      await page.setViewport({ width, height: 800 });
      await painted(page);
      assert.equal(await count(".row:first-child .line"), 1);
      assert.ok((await boxOf(".line")).width > 370);
      const overflows = (part) => part.scrollWidth > part.clientWidth;
      assert.equal((await page.$eval("html", overflows)) || (await page.$eval(".viewer", overflows)), false);
      for (const panel of [".steps", ".diff", ".remarks", ".source-lines", ".canvas"]) {
        assert.ok((await boxOf(panel)).height > 60, panel);
      }
    }
  });

  test("has panels that resize and collapse, and stay so", async () => {
    await page.setViewport({ width: 683, height: 800 });
    await open(sum);
    const start = await boxOf(".diff");
    await drag(await boxOf(".whole > [role=separator]"), -60, 0);
    assert.ok(Math.abs((await boxOf(".diff")).width - start.width - 60) < 3);
    await page.focus(".middle > [role=separator]");
    await press("ArrowUp");
    assert.ok((await boxOf(".diff")).height < start.height);
    await page.reload();
    assert.ok((await boxOf(".diff")).width > start.width + 50);

    for (const name of ["passes", "source", "graph", "remarks"]) await click(`[data-toggle=show-${name}]`);
    await page.reload();
    const { width, height } = await boxOf(".diff");
    assert.ok(width === 683 && height > 550);
    await click("[data-toggle=show-graph]");
    await painted(page);
    assert.ok((await inView(".node")).length > 0);
  });
});

describe("the keyboard alone", () => {
  test("reaches the diff in a few Tabs, and its values", async () => {
    await open(sum, { function: "@sumOfSquares", step: 2 });
    await press("Tab", "Enter");
    assert.ok(await hasFocus(".diff"));
    await open(sum, { function: "@sumOfSquares", step: 2 });
    assert.ok((await tabTo(".diff")) <= 8);
    await press("Tab", "Enter");
    assert.match(await one(".source-line[aria-selected=true]"), /int sumOfSquares/);
    await press("ArrowRight", "ArrowRight");
    assert.equal(await focusedText(), "%items");
    await press("Enter");
    assert.equal(await one(".diff .chosen"), "%items");
    assert.equal(await focusedText(), "%items");
    await press("End");
    assert.ok(await hasFocus(".diff [role=button]"));
    assert.match((await inView(".line:focus-within")).join(), /ret i32/);

    await tabTo(".uses");
    await press("ArrowDown");
    assert.match(await one(".line.marked"), /getelementptr .* %items/);
    await tabTo(".source-lines");
    await press("ArrowDown");
    assert.match(await one(".line.from-source"), /^10/);
  });

  test("reaches the graph's nodes, the tabs and the buttons", async () => {
    await open(hostile);
    await tabTo("[data-tab=graph]");
    await tabTo(".node");
    await press("ArrowDown");
    assert.match(await focusedText(), /^%loop/);
    await press("Enter");
    assert.match(await one(".line.marked"), /loop:/);
    assert.match(await focusedText(), /^%loop/);
    const { width } = await boxOf(".node");
    await press("+");
    assert.ok((await boxOf(".node")).width > width);
    await press("ArrowRight", "ArrowRight");
    assert.match(await focusedText(), /^%done/);

    await page.focus("[data-tab=graph]");
    await press("ArrowRight");
    assert.equal(await count(".dominators .node"), 4);
    await press("/", "Escape", "Tab", "ArrowRight", "ArrowRight", "Enter");
    assert.ok(await isPressed("hide-idle"));
  });

  test("keeps the focus in the list of functions", async () => {
    await open(many);
    await press("/", "ArrowUp", "ArrowUp");
    assert.match(await one(".diff"), /@f10/);
    await press("ArrowUp");
    assert.match(await one(".diff"), /@f9/);
    assert.ok(await hasFocus(".picker input"));
    await page.keyboard.type("nd");
    assert.equal(await shownFunction(), "nd");
  });

  test("goes Back through the steps that the arrows went through", async () => {
    await open(hostile);
    await press("ArrowDown", "ArrowDown");
    for (const name of ["dce", "mem2reg"]) {
      await page.goBack();
      assert.equal(await pass(), name);
    }
    await page.goForward();
    assert.equal(await pass(), "dce");

    // A key that is held is one move.
    for (let repeats = 0; repeats < 2; ++repeats) await page.keyboard.down("ArrowUp");
    await page.keyboard.up("ArrowUp");
    assert.match(await page.evaluate(() => location.hash), /step=1$/);
    await page.goBack();
    assert.match(await page.evaluate(() => location.hash), /step=3$/);
  });
});

describe("the details", () => {
  test("size and time stand apart", async () => {
    const slow = readFileSync(long.path, "utf8").replace(/("steps":\[\[-1,0,0\],\[0,1,)\d+/, "$121100");
    await open({ url: `file://${save("slow.html", slow)}` });
    const step = ".step[aria-selected=true]";
    assert.deepEqual(await all(`${step} :is(.size, .time)`), ["3003", "21.1 ms"]);
    assert.ok((await boxOf(`${step} .time`)).left - (await boxOf(`${step} .size`)).right >= 6);
  });

  test("hiding idle passes is right after Back, and lasts with the theme through a reload", async () => {
    await open(hostile);
    const background = () => page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
    const light = await background();
    await click("[data-toggle=hide-idle]");
    await click("#theme");
    const dark = await background();
    assert.notEqual(dark, light);
    const state = async () => [await isPressed("hide-idle"), await count(".step.idle"), await background()];
    await page.reload();
    assert.deepEqual(await state(), [true, 0, dark]);
    await open(sum);
    await click("[data-toggle=hide-idle]");
    await page.goBack();
    assert.deepEqual(await state(), [false, 2, dark]);
  });

  test("the page works where storage is refused", async () => {
    const { identifier } = await page.evaluateOnNewDocument(() => {
      for (const name of ["getItem", "setItem"]) {
        Storage.prototype[name] = () => {
          throw new DOMException("refused", "SecurityError");
        };
      }
    });
    await open(hostile);
    await page.removeScriptToEvaluateOnNewDocument(identifier);
    await click("#theme");
    await click("[data-toggle=hide-idle]");
    assert.deepEqual([await count("html.dark"), await count(".step.idle")], [1, 0]);
  });

  test("an unnamed entry block has its whole name, without Graphviz", async () => {
    await open(why, { step: 0 });
    assert.deepEqual([why.stderr, await one(".notice")], ["", ""]);
    assert.deepEqual(await all(".node text"), ["%0 (entry)"]);
    assert.ok((await boxOf(".node text")).width < (await boxOf(".node rect")).width);
  });

  // This checks the contrast too, of the idle rows among others.
  test("axe-core finds no violation, in either theme, wide or at 400 px", async () => {
    await open(sum, { function: "@sumOfSquares", step: 2, value: "%items", source: "sum.c:8", line: 1 });
    assert.ok((await inView(".step.idle")).length > 0);
    await assertAccessible(page);
    await click("#theme");
    await assertAccessible(page);

    await page.setViewport({ width: 400, height: 1300 });
    await open(why, { function: "@absent", view: "liveness", list: "all-remarks" });
    await assertAccessible(page);
    await click("#theme");
    await click("[data-tab=loops]");
    await click("[data-tab=uses]");
    await click(".picker input");
    await assertAccessible(page);
  });
});
