// What every mode shares: links, history, bad input, a server that goes away, and small screens.

import assert from "node:assert/strict";

import { choose, count, newPage, openPuzzle, pageTests, press, shows, startServer } from "./harness.js";

const onPage = pageTests();

for (const [settings, words] of [
  [{ puzzle: "pack", bin: "" }, /Bin/],
  [{ puzzle: "pack", bin: "4" }, /Goal “Lowest strip”/],
  [{ puzzle: "pack", kerf: "thin" }, /Gap \(kerf\)/],
  [{ puzzle: "sudoku", grid: ".....\n".repeat(5) }, /Box “1x5”/],
  [{ puzzle: "sudoku", grid: "" }, /“Grid” is empty/],
]) {
  onPage(`an error names the page's own field: ${words.source}`, settings, async (page) => {
    await shows(page, "#message", words);
    assert.doesNotMatch(await page.textContent("#message"), /--|‹|deseriali/);
  });
}

onPage("a wrong board size gets one true message, and no stale figures", { placed: "1.1" }, async (page) => {
  for (const size of ["0", "25", "-4", "6.5", ""]) {
    await page.fill("[name=size]", size);
    await shows(page, "#message", /^Board size must be a whole number from 1 to 20/);
    assert.equal(await count(page, "#board svg, #placed:visible, #assignment li"), 0);
    await page.fill("[name=size]", "5");
    await shows(page, "#placed", "1 of 5");
  }
});

onPage("a link with an unknown encoding says so, and works", { mode: "formulation", amo: "nonsense" }, async (page) => {
  await shows(page, "#notes", /unknown encoding, “nonsense”/);
  await shows(page, "#tally", /^56 constraints/);
  assert.equal(await page.inputValue("#amo"), "auto");
});

onPage("two queens in one column are shown as broken", { mode: "formulation", placed: "1.1_1.4" }, async (page) => {
  await shows(page, "#constraints .broken", "Q1 has 2 values");
  assert.equal(await count(page, "#graph .node.broken"), 1);
});

onPage("an example can be undone, and Back returns to the mode before", { puzzle: "pack", pieces: "Mine=2x3" }, async (page) => {
  await press(page, "Pentominoes");
  await page.locator("#table-pieces [value=F5]").waitFor();
  await press(page, "Undo");
  await page.locator("#table-pieces [value=Mine]").waitFor();
  await choose(page, "Step through");
  await openPuzzle(page, "Queens");
  await page.goBack();
  await page.locator("#table-pieces [value=Mine]").waitFor();
  await page.goBack();
  await page.locator("[name=mode][value=solve]:checked").waitFor({ state: "attached" });
});

onPage("the next click works once the server is back", {}, async (page) => {
  for (const [puzzle, mode, button, words] of [
    ["sudoku", "Set & Solve", "Solve", /solved/],
    ["queens", "Backtracking", "Step", /^Try a queen/],
    ["queens", "Play", "Hint", /^Try column/],
  ]) {
    let server = await startServer();
    const tab = await newPage(page.context().browser());
    try {
      await tab.goto(`${server.address}#puzzle=${puzzle}&mode=compare`);
      await shows(tab, "#message", /Run All/);
      await server.stop();
      await choose(tab, mode);
      await shows(tab, "#message", /does not answer/);
      server = await startServer(new URL(server.address).port);
      await press(tab, button);
      await shows(tab, "#message", words);
    } finally {
      await Promise.all([tab.close(), server.stop()]);
    }
  }
});
