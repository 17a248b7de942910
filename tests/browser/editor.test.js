// The editor and its history: playing, setting, hints, new puzzles, and handing a puzzle out.

import assert from "node:assert/strict";

import { choose, count, download, drag, hasSetting, keyWords, pageTests, press, records, shows } from "./harness.js";

const onPage = pageTests();
const EMPTY = "....\n....\n....\n....";
const SUDOKU = { puzzle: "sudoku", mode: "play" };

onPage("Undo and Redo go a step at a time, also by keys", { puzzle: "pack", pieces: "Name,Length,Width\nA,1,1\nB,2,2\n" }, async (page) => {
  await press(page, "Remove row 1");
  await page.getByRole("textbox", { name: "Length 1" }).fill("3");
  await page.getByRole("textbox", { name: "Name 1" }).fill("Lid");
  for (const [key, rows] of [["Control+z", "B,3,2"], ["Control+z", "B,2,2"], ["Control+z", "A,1,1\nB,2,2"], ["Control+Shift+z", "B,2,2"], ["Control+y", "B,3,2"]]) {
    await page.keyboard.press(key);
    await hasSetting(page, "pieces", `Name,Length,Width\n${rows}\n`);
  }
  await press(page, "Redo");
  await page.locator("#table-pieces [value=Lid]").waitFor();
  assert(await page.isDisabled("#redo"));
});

onPage("a keystroke in the grid's text keeps a player's entries, and another puzzle does not", { ...SUDOKU, placed: "3.1.4" }, async (page) => {
  await page.locator("[name=grid]").press("Control+End");
  await page.keyboard.type("\n");
  await hasSetting(page, "grid", /\n$/);
  await hasSetting(page, "placed", "3.1.4");
  await page.fill("[name=grid]", EMPTY);
  await shows(page, "#placed", "0 of 16");
  await press(page, "Undo");
  await shows(page, "#placed", "31 of 81");
});

onPage("pencil marks are kept, and the keypad leaves the keyboard on the board", SUDOKU, async (page) => {
  await page.click("#square-3-1");
  await choose(page, "Pencil mark");
  await press(page.locator("#keypad"), "2");
  await page.keyboard.type("414");
  await hasSetting(page, "placed", "n3.1_n3.1.2");
  await page.keyboard.press("PageUp");
  await page.keyboard.type("4");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("9");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.type("7");
  await hasSetting(page, "placed", "3.1.4_2.2.7_n3.1_n3.1.2");
  assert.equal(await page.textContent("#row-numbers"), "123456789");
});

onPage("each press of Hint takes a step, and no step comes twice", { puzzle: "stars" }, async (page) => {
  const said = new Set();
  await press(page, "Hint");
  for (;;) {
    await shows(page, "#message", /Apply takes this step|^Solved/);
    const sentence = await page.textContent("#message p");
    if (sentence.startsWith("Solved")) break;
    assert(!said.has(sentence), sentence);
    said.add(sentence);
    await press(page, "Hint");
    await page.locator("#message p").filter({ hasText: sentence }).waitFor({ state: "detached" });
  }
  await shows(page, "#placed", "7 of 7");
});

onPage("an applied hint's removals stay", { puzzle: "sudoku" }, async (page) => {
  await press(page, "Hard");
  const steps = records("hint", "sudoku", await page.inputValue("[name=grid]"), "--all");
  const first = steps.findIndex(({ places }) => !places.length);
  const placed = steps.slice(0, first).flatMap(({ places }) => places.map(({ row, column, value }) => `${column}.${row}.${value}`));
  await page.goto(`${page.url()}&mode=play&placed=${placed.join("_")}`);
  await press(page, "Hint");
  await shows(page, "#message", /Apply takes/);
  assert((await page.textContent("#message")).includes(steps[first].text));
  assert((await keyWords(page)).includes("ruled out"));
  await press(page, "Apply");
  await hasSetting(page, "placed", /_x\d/);
  await press(page, "Hint");
  await shows(page, "#message", /Apply takes/);
  assert((await page.textContent("#message")).includes(steps[first + 1].text));
});

onPage("typing fills a row", { puzzle: "sudoku" }, async (page) => {
  await press(page, "Empty grid");
  await page.locator("#square-1-1[aria-label='column 1, row 1']").click();
  await page.keyboard.type("0030206009");
  await hasSetting(page, "grid", /^\.\.3\.2\.6\.\.\n9\.{8}\n/);
});

onPage("cages and lines are drawn, and uniqueness follows", { puzzle: "sudoku", grid: "12..\n34..\n..21\n..4." }, async (page) => {
  await shows(page, "#verdict", /solution/);
  await choose(page, "Cage");
  await drag(page, "3-1", "4-1");
  await page.keyboard.type("7");
  await hasSetting(page, "grid", /\ncage 7 r1c3 r1c4$/);
  await choose(page, "Thermo");
  await drag(page, "4-1", "3-2");
  await hasSetting(page, "grid", /\nthermo r1c4 r2c3$/);
  await shows(page, "#verdict", "No solution");
  await choose(page, "Remove rule");
  await page.click("#square-3-2");
  await shows(page, "#verdict", "One solution");
  await page.fill("[name=grid]", EMPTY);
  await shows(page, "#verdict", "Several solutions");
});

onPage("stars take rows joined by /, and their regions are dragged", { puzzle: "stars", mode: "solve", regions: "AABBB/AABBC/DDBCC/DDEEC/DEEEC" }, async (page) => {
  await drag(page, "2-1", "4-1");
  await hasSetting(page, "regions", /^AAAAB\nAABBC\n/);
  await choose(page, "Play");
  await shows(page, "#placed", "0 of 5");
  await page.click("#square-2-3", { button: "right" });
  await hasSetting(page, "placed", "x2.3");
});

onPage("the unsolved puzzle is downloaded and linked, even while it is played", { ...SUDOKU, grid: "1...\n..1.\n.2..\n...4", placed: "2.1.3" }, async (page) => {
  const values = String(await download(page, "SVG")).match(/>\s*\d\s*</g);
  assert.equal(values.join("").replace(/\D/g, ""), "1124");
  assert.match(String(await download(page, "PDF")), /^%PDF/);
  assert.equal(String(await download(page, "Text")).replace(/\D/g, ""), "1124");
  await press(page, "Link");
  assert.match(await page.getByLabel("On sudokupad.app").inputValue(), /^https:/);
  await page.goto(await page.getByLabel("On this page").inputValue());
  await shows(page, "#placed", "4 of 16");
});

onPage("a new puzzle has the size and the grade that were asked for", { puzzle: "sudoku" }, async (page) => {
  await page.fill("#new-size", "6");
  await page.selectOption("#new-grade", "easy");
  await press(page, "New puzzle");
  await shows(page, "#placed", /of 36$/);
  assert.equal(records("grade", "sudoku", await page.inputValue("[name=grid]"))[0].grade, "easy");
  await press(page, "Blank grid");
  await shows(page, "#verdict", "Several solutions");
  assert.equal(await count(page, "#squares button"), 36);
  await page.fill("#new-size", "99");
  await press(page, "New puzzle");
  await shows(page, "#message", /takes up to 16 rows/);
});
