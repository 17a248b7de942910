// The page's main paths in an ordinary Firefox. Playwright cannot drive that one, so this uses Puppeteer.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import puppeteer from "puppeteer-core";

import { PATIENCE_MS, program, startServer } from "./harness.js";

let server, browser;
before(async () => {
  server = await startServer();
  browser = await puppeteer.launch({ browser: "firefox", executablePath: program("FIREFOX", "firefox-esr", "firefox") });
});
after(() => Promise.all([browser?.close(), server?.stop()]));

const shows = (page, selector, words) =>
  page.waitForFunction((part, text) => globalThis.document.querySelector(part)?.textContent.includes(text), { timeout: PATIENCE_MS }, selector, words);

function onPage(link, first, body) {
  test(link, async () => {
    const [page, faults] = [await browser.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    await page.setViewport({ width: 1366, height: 768 });
    await page.goto(`${server.address}#${link}`);
    await shows(page, "#message", first);
    await body(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

async function drag(page, ...places) {
  for (const [index, place] of places.entries()) {
    await page.hover(`#square-${place}`);
    if (!index) await page.mouse.down();
  }
  await page.mouse.up();
}

async function pressWith(page, modifier, ...keys) {
  await page.keyboard.down(modifier);
  for (const key of keys) await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

const hasSetting = (page, name, value) =>
  page.waitForFunction((...wanted) => new URLSearchParams(globalThis.location.hash.slice(1)).get(wanted[0]) === wanted[1], { timeout: PATIENCE_MS }, name, value);

onPage("mode=play", "Nothing is entered", async (page) => {
  await page.click("#square-1-1");
  await shows(page, "#placed", "1 of 8");
  await page.click("#hint");
  await shows(page, "#message", "Try column");
  await page.click("#apply");
  await shows(page, "#placed", "2 of 8");
  await pressWith(page, "Control", "z");
  await shows(page, "#placed", "1 of 8");
});

onPage("puzzle=slitherlink", "Nothing is entered", async (page) => {
  await drag(page, "2-2", "3-2", "3-3");
  await pressWith(page, "Shift", "ArrowLeft");
  await hasSetting(page, "placed", "2.1b_2.2r_2.2b");
  await page.click("#choose");
  await page.waitForSelector("#cards svg");
  await page.locator("#cards [aria-label=Nurikabe]").click();
  await shows(page, "#tools", "Shade");
});

onPage("puzzle=nurikabe&grid=..../..../..../...1", "Nothing is entered", async (page) => {
  await drag(page, "1-1", "2-1", "2-2", "1-2");
  await shows(page, "#message", "are all shaded");
  await page.click("#square-3-3", { button: "right" });
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press(" ");
  await hasSetting(page, "placed", "1.1_2.1_1.2_2.2_3.2_x3.3");
});

onPage("mode=search&engine=min-conflicts", "Nothing is tried", async (page) => {
  await page.click("#step");
  await shows(page, "#broken", "holds");
});

onPage("mode=sat", "Nothing is tried", async (page) => {
  await page.click("#conflict");
  await shows(page, "#implications", "conflict");
  assert(await page.$eval("#implications", (graph) => graph.getBoundingClientRect().bottom <= globalThis.innerHeight));
});

onPage("puzzle=sudoku", "Change the puzzle", async (page) => {
  await page.click("#square-3-1");
  await page.keyboard.press("4");
  await page.waitForSelector("#square-3-1[aria-label$=', 4']");
  await page.click("#unique");
  await shows(page, "#message", "the solution is unique");
});

onPage("puzzle=pack", "4x4", async (page) => {
  await page.locator("#table-pieces [aria-label='Copies 1']").fill("1");
  await page.click("#solve");
  await shows(page, "#message", "all 4 fit");
  await page.locator("#table-pieces [aria-label='Width 2']").fill("wide");
  await page.waitForSelector("[aria-label='Width 2'][aria-invalid]");
});
