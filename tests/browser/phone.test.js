// On a phone, the answer to a tap is in sight, and no button moves under the finger.

import assert from "node:assert/strict";

import { areInSight, hasSetting, hasTone, middle, pageTests, shows } from "./harness.js";

const onPage = pageTests();
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

const boxesOf = (page, ...parts) => Promise.all(parts.map((part) => page.locator(part).boundingBox()));

for (const settings of [{ mode: "forward-checking" }, { mode: "sat" }, { puzzle: "sudoku", mode: "search" }, { puzzle: "pack", mode: "search" }]) {
  onPage(`stepping fits a phone, and stays still: ${Object.values(settings)}`, settings, async (page) => {
    const before = await boxesOf(page, "#frame", "#step");
    for (let step = 1; step <= 7; step++) {
      await page.tap("#step");
      await shows(page, "#step-number", step);
      await areInSight(page, "#frame", "#step", "#message");
      assert.deepEqual(await boxesOf(page, "#frame", "#step"), before);
    }
  }, PHONE);
}

onPage("a Sudoku is played by taps", { puzzle: "sudoku", mode: "play" }, async (page) => {
  const parts = ["#frame", "#keypad", "#hint"];
  const before = await boxesOf(page, ...parts);
  for (const [part, answer] of [["#square-3-1", /Nothing/], ["#keypad [value='5']", /5 stands in both/], ["#keypad [value='']", /Nothing/], ["#hint", /single/], ["#apply", /No rule/]]) {
    await page.tap(part);
    await shows(page, "#message", answer);
    await areInSight(page, ...parts, "#message");
    assert.deepEqual(await boxesOf(page, ...parts), before);
  }
}, PHONE);

onPage("a cut list's numbers ask for digits, and its answer moves no button", { puzzle: "pack", bin: "2440x1220", kerf: "3", pieces: "Side=1800x560:5" }, async (page) => {
  const modes = await Promise.all(["Name 1", "Length 1", "Copies 1"].map((name) => page.getByLabel(name).getAttribute("inputmode")));
  assert.deepEqual(modes, ["text", "decimal", "decimal"]);
  const before = await boxesOf(page, "#solve");
  await page.tap("#solve");
  await hasTone(page, "good");
  await areInSight(page, "#message");
  assert.deepEqual(await boxesOf(page, "#solve"), before);
}, PHONE);

onPage("a finger draws a line, and a tap crosses a side", { puzzle: "slitherlink" }, async (page) => {
  const device = await page.context().newCDPSession(page);
  const points = await Promise.all(["2-2", "2-3", "3-3"].map((place) => middle(page, place)));
  for (const [index, [x, y]] of points.entries()) await device.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints: [{ x, y }] });
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await hasSetting(page, "placed", "1.2r_2.2b");
  await page.getByRole("radio", { name: "Cross" }).tap();
  await page.touchscreen.tap((points[1][0] + points[2][0]) / 2, points[0][1]);
  await hasSetting(page, "placed", "1.2r_2.2b_x2.1b");
  assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth + root.scrollTop), 390);
}, PHONE);
