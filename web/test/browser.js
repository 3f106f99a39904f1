// What the browser tests share: starting a browser, serving a folder, and checks that hold for every page.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join, normalize } from "node:path";
import axe from "axe-core";
import puppeteer from "puppeteer-core";

function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not on PATH`);
  return found;
}

export function launchChromium() {
  const offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return puppeteer.launch({
    executablePath: findProgram("chromium", "chromium-browser", "google-chrome"),
    args: [...offline, "--disable-quic", "--disable-gpu", "--no-first-run", "--no-pings", ...asRoot],
  });
}

export function launchFirefox() {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr", "firefox"),
    // Its own services stay quiet, and with no names to look up it reaches only 127.0.0.1.
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "network.trr.mode": 5,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "dom.push.connection.enabled": false,
      "browser.region.update.enabled": false,
      "media.gmp-manager.updateEnabled": false,
    },
  });
}

const CONTENT_TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves a folder on a free port of this machine. `url` ends with a slash. */
export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    try {
      const bytes = await readFile(join(folder, normalize(decodeURIComponent(path))));
      response.writeHead(200, { "Content-Type": CONTENT_TYPES[extname(path)] ?? "text/plain" }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}/`, close };
}

/**
 * A new tab, and the list of its problems so far: exceptions, errors on the console, dialogs, and requests
 * for anything that does not start with `home`. A test ends by asserting that the list is empty.
 */
export async function openPage(browser, home, { width = 1400, height = 800 } = {}) {
  const page = await browser.newPage();
  await page.setViewport({ width, height });
  const problems = [];
  page.on("pageerror", (error) => problems.push(`exception: ${error.stack ?? error}`));
  page.on("console", (message) => {
    if (message.type() === "error") problems.push(`console: ${message.text()}`);
  });
  page.on("dialog", (dialog) => {
    problems.push(`dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  page.on("request", (request) => {
    const staysHere = [home, "data:", "blob:", "about:"].some((start) => request.url().startsWith(start));
    if (!staysHere) problems.push(`request: ${request.url()}`);
  });
  return { page, problems };
}

/** The text of each element that matches. */
export function texts(page, selector) {
  const read = (wanted) => Array.from(document.querySelectorAll(wanted), ({ textContent }) => textContent);
  return page.evaluate(read, selector);
}

/** As `page.$$eval`, which is slow: it asks the browser about each element in turn. */
export async function withAll(page, selector, action) {
  const elements = await page.evaluateHandle((wanted) => [...document.querySelectorAll(wanted)], selector);
  return elements.evaluate(action);
}

/** Waits until what has been asked for is on the screen. */
export function painted(page) {
  return page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
}

/** Fails on any violation that axe-core finds in the page as it now is: of all its rules, or of some. */
export async function assertAccessible(page, rules) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const violations = await page.evaluate(async (runOnly) => {
    const results = await window.axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    return results.violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
    );
  }, rules);
  assert.deepEqual(violations, []);
}
