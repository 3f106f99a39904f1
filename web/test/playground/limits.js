// Endless work and huge texts.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { texts } from "../browser.js";
import { follow, linesOf, press, retype, settled, show, text } from "../playground_page.js";
import { AVERAGE, page } from "./shared.js";

const looping = (body) => `declare void @putint(i32)
define void @main() {
  br label %again
again:
  ${body}
  br label %again
}`;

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
