// Opening and saving files.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { linesOf, press, settled, show, text, waitForText } from "../playground_page.js";
import { ANSWER, download, native, page, read, scratch } from "./shared.js";

const LAB_PROGRAM = read("web/playground/examples/shortest_paths.ll");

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
    await open("sum.c", read("examples/sum.c"));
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
});
