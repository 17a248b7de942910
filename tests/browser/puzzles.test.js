// Sudoku, stars, packing and formulas.

import assert from "node:assert/strict";

import { choose, count, download, endsLikeTheCommand, hasTone, keyWords, pageTests, press, records, shows } from "./harness.js";

const onPage = pageTests();
const GRID = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const PIECES = "#board text:text-matches('[123]x[123]')";
const PINWHEEL = ["pack", "--bin", "4x4", "3x1:2", "1x3:2", "2x2"];

onPage("a pasted Sudoku is solved, unique and saved", { puzzle: "sudoku" }, async (page) => {
  await page.fill("[name=grid]", GRID);
  await press(page, "Is it unique?");
  await shows(page, "#message", /the solution is unique/);
  await shows(page, "#board", new RegExp(records("solve", "sudoku", GRID)[0].solution.flat().join("\\s*")));
  assert.equal(String((await download(page, "Download PDF")).subarray(0, 4)), "%PDF");
  assert.match(String(await download(page, "Download SVG")), /<svg/);
  assert.equal(String((await download(page, "Download PNG")).subarray(1, 4)), "PNG");
});

onPage("a Sudoku may have many solutions, a clash or a typing mistake", { puzzle: "sudoku" }, async (page) => {
  await press(page, "Many solutions");
  await press(page, "Count");
  await shows(page, "#message", /^24 solutions/);
  await hasTone(page, "good");
  await press(page, "Is it unique?");
  await shows(page, "#message", /not unique/);
  await hasTone(page, "warning");
  assert.equal(await count(page, "#board svg"), 2);
  await page.fill("[name=grid]", "1..1\n....\n..2.\n....");
  await press(page, "What clashes?");
  await shows(page, "#message", /these 2 givens clash/);
  assert((await keyWords(page)).includes("to blame"));
  await press(page, "Count");
  await shows(page, "#message", /^0 solutions/);
  await hasTone(page, "warning");
  await page.fill("[name=grid]", "1...\n..");
  await shows(page, "#message", /cannot be used yet/);
  await hasTone(page, "plain");
  await press(page, "Solve");
  await hasTone(page, "bad");
});

onPage("a Sudoku's search equals the command line's", { puzzle: "sudoku", mode: "search" }, (page) =>
  endsLikeTheCommand(page, "sudoku", GRID, "--engine", "mrv"),
);

onPage("a packing is solved, counted, stepped through and explained", { puzzle: "pack" }, async (page) => {
  await press(page, "Solve");
  await shows(page, "#message", /all 5 fit/);
  assert.equal(await count(page, PIECES), 5);
  await press(page, "Count");
  await shows(page, "#message", new RegExp(`^${records("count", ...PINWHEEL)[0].count} packings`));
  await choose(page, "Step through");
  await shows(page, "#message", /Nothing is tried yet/);
  await endsLikeTheCommand(page, ...PINWHEEL, "--engine", "mrv");
  assert.equal(await count(page, PIECES), 5);
  await choose(page, "Solve");
  await press(page, "Clash");
  await press(page, "What clashes?");
  await shows(page, "#message", /these 2 pieces clash/);
});

onPage("clues are typed into an empty grid", { puzzle: "sudoku" }, async (page) => {
  await press(page, "Empty grid");
  await page.locator("#square-1-1[aria-label='column 1, row 1']").click();
  for (const key of ["5", "3", "ArrowDown", "7", "ArrowLeft", "Delete", "5", "ArrowLeft"]) await page.keyboard.press(key);
  await shows(page, "#message", /5 stands in both row 1, column 1 and row 2, column 3/);
  await page.locator("#keypad").getByRole("button", { name: "9" }).click();
  await shows(page, "#message", /Change the puzzle/);
  assert.match(await page.inputValue("[name=grid]"), /^53\.{7}\n\.\.9\.{6}\n/);
});

onPage("a formula is solved", { puzzle: "cnf" }, async (page) => {
  await press(page, "Pigeons");
  await press(page, "Solve");
  await shows(page, "#message", /^no solution/);
});

onPage("stars mark a clash, and what they rule out", { puzzle: "stars" }, async (page) => {
  await page.click("#square-1-1");
  await shows(page, "#key", /threatened/);
  await page.click("#square-2-2");
  await shows(page, "#message", /the stars in row 1, column 1 and row 2, column 2 touch/);
  await press(page, "Clear");
  await shows(page, "#placed", /^0 of/);
  await press(page, "Undo");
  await shows(page, "#placed", /^2 of/);
});

onPage("Compare says when no solver ran", { puzzle: "sudoku", mode: "compare", grid: "1...\n..1.\n.2.1\n3.24" }, async (page) => {
  await press(page, "Run All");
  await shows(page, "#row-sat", /no solver ran/);
});

onPage("MRV on a Sudoku shows candidates, why it takes a cell, and what goes", { puzzle: "sudoku", mode: "search" }, async (page) => {
  await press(page, "Step");
  await shows(page, "#message", /fewest|only|one value/i);
  await shows(page, "#key", /candidate/);
  for (let step = 2; step <= 6; step++) {
    const picture = await page.locator("#board").screenshot();
    await press(page, "Step");
    await shows(page, "#step-number", step);
    assert(!picture.equals(await page.locator("#board").screenshot()), `step ${step} changes nothing`);
  }
});

for (const puzzle of ["stars", "sudoku", "pack", "cnf"]) {
  onPage(`CDCL is followed to its end: ${puzzle}`, { puzzle, mode: "sat" }, async (page) => {
    await press(page, "End");
    await shows(page, "#message", /The search is over/);
  });
}

onPage("a Sudoku is played with candidates and hints", { puzzle: "sudoku", mode: "play" }, async (page) => {
  await page.check("[name=candidates]");
  await shows(page, "#key", /may go here/);
  await press(page, "Hint");
  await shows(page, "#message", /single/i);
  await page.click("#square-3-1");
  await page.keyboard.press("2");
  await shows(page, "#placed", "31 of 81");
  await press(page, "Can this still be finished?");
  await shows(page, "#message", /your entry in r1c3 is wrong/);
  await page.click("#square-3-1");
  await page.keyboard.press("4");
  await shows(page, "#message", /No rule is broken/);
  await press(page, "Can this still be finished?");
  await shows(page, "#message", /^Yes/);
});

onPage("a variant is drawn and solved, and keeps its rules when a clue is typed", { puzzle: "sudoku" }, async (page) => {
  await press(page, "Variant");
  await press(page, "Is it unique?");
  await shows(page, "#message", /the solution is unique/);
  await page.click("#square-1-1");
  await page.keyboard.press("1");
  await page.locator("#square-1-1[aria-label$=', 1']").waitFor();
  assert.match(await page.inputValue("[name=grid]"), /^1[^]*cage 7 r1c1/);
});

onPage("stars are played to the end", { puzzle: "stars" }, async (page) => {
  await press(page, "Hint");
  await hasTone(page, "good");
  const regions = (await page.inputValue("[name=regions]")).replaceAll("\n", "/");
  for (const [row, column] of records("solve", "stars", regions)[0].solution) await page.click(`#square-${column}-${row}`);
  await shows(page, "#message", /^Solved/);
});
