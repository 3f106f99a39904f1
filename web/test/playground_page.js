// What the playground's tests and its benchmark share. MINIOPT_PLAYGROUND names the built folder.
import assert from "node:assert/strict";
import { basename, dirname, resolve } from "node:path";
import { deflateSync } from "node:zlib";
import { serve, texts } from "./browser.js";

assert.ok(process.env.MINIOPT_PLAYGROUND, "MINIOPT_PLAYGROUND must name the playground's folder");
export const FOLDER = resolve(process.env.MINIOPT_PLAYGROUND);

/** As a subfolder of a host, like a course's. */
export async function servePlayground() {
  const { url, close } = await serve(dirname(FOLDER));
  return { home: `${url}${basename(FOLDER)}/`, close };
}

/** By the format in docs/playground.md, and not by the playground's own code. */
export function fragmentOf(state) {
  return `#v1=${deflateSync(JSON.stringify(state)).toString("base64url")}`;
}

/** Waits until miniopt's answer to the last change is shown. */
export async function settled(page) {
  const isIdle = () => document.querySelector('#work[aria-busy="false"]') !== null;
  await page.waitForFunction(isIdle, { polling: "mutation" });
}

export async function visit(page, address) {
  await page.goto(address);
  await settled(page);
}

export async function waitForText(page, selector, part) {
  const holds = (selector, part) => document.querySelector(selector).textContent.includes(part);
  await page.waitForFunction(holds, {}, selector, part);
}

let linkCount = 0;

/** Follows a link within the open page, which is quicker than loading it. It does not wait for miniopt. */
export async function follow(page, state) {
  const name = state.name ?? `link${++linkCount}.ll`;
  await page.evaluate((fragment) => (location.hash = fragment), fragmentOf({ ...state, name }));
  await waitForText(page, "#name", name);
}

export async function show(page, state) {
  await follow(page, state);
  await settled(page);
}

export async function press(page, selector) {
  await page.click(selector);
  await settled(page);
}

export async function text(page, selector) {
  return (await texts(page, selector)).join("\n");
}

/** The lines of a pane that are in sight. */
export function linesOf(page, pane) {
  return text(page, `#${pane} .cm-line`);
}

export async function chord(page, modifier, key) {
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

/** Replaces an editor's text, or a field's, in Chromium. Each key starts miniopt, so only two are pressed. */
export async function retype(page, selector, typed) {
  await page.focus(selector);
  await chord(page, "Control", "a");
  await page.keyboard.sendCharacter(typed.slice(0, -2));
  await page.keyboard.type(typed.slice(-2));
  await settled(page);
}

/** Takes the first entry of the menu whose title starts so. */
export async function chooseWork(page, start) {
  await page.focus("#works");
  const title = (await texts(page, "#works option")).find((candidate) => candidate.startsWith(start));
  assert.ok(title, `the menu has no '${start}'`);
  await page.select("#works", title);
  await settled(page);
}
