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

export const run = (...words) => spawnSync(BINARY, words, { encoding: "utf8", maxBuffer: 1 << 26 });

/** What the command prints with --json, as a list of records. */
export const records = (...words) =>
  run(...words, "--threads", "1", "--json").stdout.trim().split("\n").map((line) => JSON.parse(line));

export async function startServer() {
  const child = spawn(BINARY, ["serve", "--port", "0", "--no-open"], { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  for await (const line of createInterface(child.stdout)) {
    const [address] = line.match(/http:\/\/127\.0\.0\.1:\d+\//);
    return { address, stop: () => (child.kill("SIGINT"), exited) };
  }
  throw new Error("the server ended without an address");
}

export function startBrowser() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, "chromium is not on PATH; install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Gives a `test` whose body gets a page that is open at these settings. */
export function pageTests() {
  let server, browser;
  before(async () => {
    server = await startServer();
    browser = await startBrowser();
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));
  return (name, settings, body) =>
    test(name, async () => {
      const page = await browser.newPage();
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
export const count = (page, selector) => page.locator(selector).count();

/** Waits until an element's text matches a pattern, or is exactly a string or a number. */
export async function shows(page, selector, expected) {
  const hasText = expected instanceof RegExp ? expected : new RegExp(`^${expected.toLocaleString("en")}$`);
  await page.locator(selector).filter({ hasText }).first().waitFor().catch(async () => {
    assert.fail(`${selector} shows ${await page.locator(selector).allTextContents()}, not ${hasText}`);
  });
}

export async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFile(await file.path());
}

/** Presses End, and expects the counters that `puzzlesat trace` ends with. */
export async function endsLikeTheCommand(page, ...words) {
  const { steps, stats } = records("trace", ...words, "--max-steps", "100000").at(-1);
  await press(page, "End");
  await shows(page, "#step-number", steps);
  await shows(page, "#assignments", stats.assignments);
  await shows(page, "#backtracks", stats.backtracks);
}
