// Starts the real server and a headless Chromium, and runs the real command for comparison.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";

const BINARY = process.env.PUZZLESAT_BIN ?? path.join(import.meta.dirname, "../../target/debug/puzzlesat");
assert(existsSync(BINARY), `${BINARY} is missing; run cargo build, or set PUZZLESAT_BIN`);

const ASSETS = path.join(import.meta.dirname, "../../src/web/assets");
export const PATIENCE_MS = Number(process.env.TEST_PATIENCE_MS ?? 30_000);

export const run = (...words) => spawnSync(BINARY, words, { encoding: "utf8", maxBuffer: 1 << 26 });

/** What the command prints with --json, as a list of records. */
export const records = (...words) =>
  run(...words, "--threads", "1", "--json").stdout.trim().split("\n").map((line) => JSON.parse(line));

export async function startServer(port = "0") {
  const child = spawn(BINARY, ["serve", "--port", port, "--no-open"], { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  for await (const line of createInterface(child.stdout)) {
    const [address] = line.match(/http:\/\/127\.0\.0\.1:\d+\//);
    return { address, stop: () => (child.kill("SIGINT"), exited) };
  }
  throw new Error("the server ended without an address");
}

/** The program that an environment variable names, or else the first of these on PATH. */
export function program(variable, ...names) {
  const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) => names.map((name) => path.join(folder, name)));
  const found = process.env[variable] ?? onPath.find(existsSync);
  assert(found, `${names[0]} is not on PATH; install it, or set ${variable}`);
  return found;
}

export function startBrowser() {
  return chromium.launch({ executablePath: program("CHROMIUM", "chromium"), args: ["--disable-gpu", "--disable-quic"] });
}

/** A new tab. With PAGE_FROM_SOURCE set, it loads the page's files as they are now, not as they were built. */
export async function newPage(browser, options) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(PATIENCE_MS);
  if (process.env.PAGE_FROM_SOURCE) {
    const source = ({ pathname }) => path.join(ASSETS, path.basename(pathname) || "index.html");
    await page.route(({ pathname }) => !pathname.startsWith("/api/"), (route) => route.fulfill({ path: source(new URL(route.request().url())) }));
  }
  return page;
}

/** Gives a `test` whose body gets a page that is open at these settings, on a device with these options. */
export function pageTests() {
  let server, browser;
  before(async () => {
    server = await startServer();
    browser = await startBrowser();
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));
  return (name, settings, body, options) =>
    test(name, async () => {
      const page = await newPage(browser, options);
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (entry) => /Content.Security/.test(entry.text()) && faults.push(entry.text()));
      page.on("request", (request) => request.url().includes(server.address.slice(0, -1)) || faults.push(request.url()));
      try {
        await page.goto(`${server.address}#${new URLSearchParams(settings)}`);
        await page.locator("#message p").first().waitFor();
        await body(page);
        assert.deepEqual(faults, []);
      } finally {
        await page.close();
      }
    });
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();

export async function openPuzzle(page, title) {
  await press(page, "Choose a puzzle");
  await press(page.locator("#cards"), title);
}

/** The middle of a place on the board, such as `2-1` for column 2, row 1. */
export async function middle(page, place) {
  const { x, y, width, height } = await page.locator(`#square-${place}`).boundingBox();
  return [x + width / 2, y + height / 2];
}

export async function drag(page, ...places) {
  for (const [index, place] of places.entries()) {
    await page.mouse.move(...(await middle(page, place)));
    if (!index) await page.mouse.down();
  }
  await page.mouse.up();
}

/** Waits until a setting in the address matches a pattern, or is exactly a string. */
export async function hasSetting(page, name, expected) {
  const value = (url) => new URLSearchParams(new URL(url).hash.slice(1)).get(name) ?? "";
  const matches = (url) => (expected instanceof RegExp ? expected.test(value(url)) : value(url) === expected);
  await page.waitForURL(matches).catch(() => assert.fail(`${name} is ${value(page.url())}, not ${expected}`));
}

/** Expects each of these parts to lie wholly on the screen. */
export async function areInSight(page, ...parts) {
  for (const part of parts) {
    const [box, { width, height }] = [await page.locator(part).first().boundingBox(), page.viewportSize()];
    assert(box.x >= 0 && box.y >= 0 && box.x + box.width <= width + 1 && box.y + box.height <= height + 1, `${part}: ${JSON.stringify(box)}`);
  }
}

/** The answer of one of the server's routes. */
export const ask = async (page, job, data) => (await page.request.post(new URL(`/api/${job}`, page.url()).href, { data })).json();

export const count = (page, selector) => page.locator(selector).count();

/** Waits until an element's text matches a pattern, or is exactly a string or a number. */
export async function shows(page, selector, expected) {
  const hasText = expected instanceof RegExp ? expected : new RegExp(`^${expected.toLocaleString("en")}$`);
  await page.locator(selector).filter({ hasText }).first().waitFor().catch(async () => {
    assert.fail(`${selector} shows ${await page.locator(selector).allTextContents()}, not ${hasText}`);
  });
}

export const hasTone = (page, tone) => page.locator(`#message[data-tone=${tone}]`).waitFor();

/** The words of the key under the board. */
export const keyWords = (page) => page.locator("#key li").evaluateAll((items) => items.map((item) => item.lastChild.textContent));

/** Pastes text into an element, as Ctrl-V would. */
export const paste = (locator, text) =>
  locator.evaluate((element, pasted) => {
    const event = new Event("paste", { bubbles: true, cancelable: true });
    element.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => pasted } }));
  }, text);

export async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFile(await file.path());
}

/** Presses End, and expects the counters that `puzzlesat trace` ends with. */
export async function endsLikeTheCommand(page, ...words) {
  const { step: steps, ...stats } = records("trace", ...words, "--max-steps", "100000").findLast((record) => record.step);
  await press(page, "End");
  await shows(page, "#step-number", steps);
  await shows(page, "#assignments", stats.assignments);
  await shows(page, "#backtracks", stats.conflicts ?? stats.backtracks ?? 0);
}
