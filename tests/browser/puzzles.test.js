// Sudoku and packing.

import assert from "node:assert/strict";

import { choose, count, download, endsLikeTheCommand, pageTests, press, records, shows } from "./harness.js";

const onPage = pageTests();
const GRID = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const PINWHEEL = ["pack", "--bin", "4x4", "3x1:2", "1x3:2", "2x2"];

onPage("a pasted Sudoku is solved, unique and saved", { puzzle: "sudoku" }, async (page) => {
  await page.fill("[name=grid]", GRID);
  await press(page, "Is it unique?");
  await shows(page, "#message", /the solution is unique/);
  await shows(page, "#board", new RegExp(records("solve", "sudoku", GRID)[0].solution.flat().join("")));
  assert.match(String(await download(page, "Download SVG")), /<svg/);
  assert.equal(String((await download(page, "Download PNG")).subarray(1, 4)), "PNG");
});

onPage("a Sudoku may have many solutions, a clash or a typing mistake", { puzzle: "sudoku" }, async (page) => {
  await press(page, "Many solutions");
  await press(page, "Count");
  await shows(page, "#message", /^24 solutions/);
  await press(page, "Is it unique?");
  await shows(page, "#message", /not unique/);
  assert.equal(await count(page, "#board svg"), 2);
  await page.fill("[name=grid]", "1..1\n....\n..2.\n....");
  await press(page, "What clashes?");
  await shows(page, "#message", /these 2 givens clash/);
  assert.equal(await count(page, ".text.conflict"), 2);
  await page.fill("[name=grid]", "123");
  await page.locator("#message[data-tone=bad]").waitFor();
  await page.fill("[name=grid]", ".".repeat(20_000));
  await shows(page, "#message", /bytes of input/);
});

onPage("a Sudoku's search equals the command line's", { puzzle: "sudoku", mode: "search" }, (page) =>
  endsLikeTheCommand(page, "sudoku", GRID, "--engine", "mrv"),
);

onPage("a packing is solved, counted, stepped through and explained", { puzzle: "pack" }, async (page) => {
  await press(page, "Solve");
  await shows(page, "#message", /all 5 fit/);
  assert.equal(await count(page, ".region"), 5);
  await press(page, "Count");
  await shows(page, "#message", new RegExp(`^${records("count", ...PINWHEEL)[0].count} packings`));
  await choose(page, "Step through");
  await shows(page, "#message", /Nothing is tried yet/);
  await endsLikeTheCommand(page, ...PINWHEEL, "--engine", "mrv");
  await choose(page, "Solve");
  await press(page, "Clash");
  await press(page, "What clashes?");
  await shows(page, "#message", /these 2 pieces clash/);
});

onPage("a piece's name stays text, also through a link", { puzzle: "pack", pieces: "" }, async (page) => {
  await page.fill("#piece-name", "<b>&");
  await press(page, "Add piece");
  await page.reload();
  await press(page, "Solve");
  await shows(page, ".region text", "<b>&");
  await page.fill("[name=pieces]", "<b>&");
  await shows(page, "#message", /<b>&/);
  assert.equal(await count(page, "#message b, #board b"), 0);
});

onPage("a huge packing is refused", { puzzle: "pack", bin: "300x300", pieces: "1x1:any" }, (page) =>
  shows(page, "#message", /takes up to 100 pieces/),
);
