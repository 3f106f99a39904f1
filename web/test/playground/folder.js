// The folder that a course hosts.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { openPage } from "../browser.js";
import { FOLDER } from "../playground_page.js";
import { browser } from "./shared.js";

describe("the folder", () => {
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
