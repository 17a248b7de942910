// The modes of queens and rooks.

import assert from "node:assert/strict";

import { choose, count, download, endsLikeTheCommand, keyWords, openPuzzle, pageTests, press, records, run, shows } from "./harness.js";

const onPage = pageTests();

onPage("Play marks threats, counts pairs, and comes back from its link", {}, async (page) => {
  await page.click("#square-1-1");
  await shows(page, "#placed", "1 of 8");
  assert.equal(await count(page, "#squares [aria-label$=threatened]"), 21);
  await page.click("#square-3-3");
  await page.click("#square-5-5");
  await shows(page, "#pairs", 3);
  await page.click("#square-3-3");
  await shows(page, "#placed", "2 of 8");
  await page.reload();
  await shows(page, "#pairs", 1);
  await openPuzzle(page, "Rooks");
  await shows(page, "#pairs", 0);
  await press(page, "Clear");
  await shows(page, "#placed", "0 of 8");
});

onPage("Play works by keyboard", { size: 4 }, async (page) => {
  await page.locator("#square-1-1").waitFor();
  await page.focus("[name=mode]:checked");
  for (const key of ["Tab", "ArrowDown", "Space", "ArrowRight", "ArrowDown", "ArrowDown", "Enter"]) {
    await page.keyboard.press(key);
  }
  await shows(page, "#assignment", "Q1 = 2Q2 = 4Q3 = \\?Q4 = \\?");
});

onPage("hints lead to a solution", { size: 6, placed: "1.2" }, async (page) => {
  await press(page, "Can this still be finished?");
  await shows(page, "#message", /^Yes/);
  await press(page, "Count completions");
  await shows(page, "#message", /^1 solution/);
  for (let placed = 2; placed <= 6; placed++) {
    await press(page, "Hint");
    await shows(page, "#message", /^Try column/);
    const [column, row] = (await page.textContent("#message")).match(/\d+/g);
    await page.click(`#square-${column}-${row}`);
    await shows(page, "#placed", `${placed} of 6`);
  }
  await shows(page, "#message", /^Solved/);
  assert.deepEqual(await keyWords(page), ["your piece"]);
  assert.equal(await count(page, "#frame.solved"), 1);
});

onPage("a doomed position names the pieces to blame", { size: 4, placed: "1.2_3.3" }, async (page) => {
  await press(page, "Can this still be finished?");
  await shows(page, "#message", /^Move the queen in column 3, row 3. The others can stay.*alone is to blame/);
  assert.deepEqual(await keyWords(page), ["your piece", "move this one"]);
  await page.fill("[name=size]", "3");
  await shows(page, "#placed", "2 of 3");
  await press(page, "Hint");
  await shows(page, "#message", /no solution at all/);
});

onPage("Backtracking steps, goes back, runs and resets", { mode: "backtracking", size: 4 }, async (page) => {
  for (let step = 0; step < 4; step++) await press(page, "Step");
  await shows(page, "#message", /Reject a queen in column 2, row 1.*row 1 holds/);
  await press(page, "Back");
  await shows(page, "#message", "Try a queen in column 2, row 1.");
  await page.fill("#speed", "9");
  await press(page, "Auto");
  await shows(page, "#message", /The search is over: solved/);
  await shows(page, "#auto", "Auto");
  await press(page, "Reset");
  await shows(page, "#assignments", 0);
});

onPage("each search's counters equal the command line's", { mode: "backtracking" }, async (page) => {
  const ends = async (engine, assignments) => {
    await shows(page, "#message", /Nothing is tried yet/);
    await endsLikeTheCommand(page, "queens", "8", "--engine", engine);
    await shows(page, "#assignments", assignments);
  };
  await ends("backtracking", 876);
  await choose(page, "Forward checking");
  await ends("forward-checking", 88);
  await page.check("[name=mrv]");
  await ends("mrv", 75);
});

onPage("Forward checking greys squares and marks an emptied column", { mode: "forward-checking", size: 4 }, async (page) => {
  for (let step = 0; step < 3; step++) await press(page, "Step");
  await shows(page, "#step-number", 3);
  assert.deepEqual(await keyWords(page), ["placed", "just ruled out"]);
  for (let step = 0; step < 4; step++) await press(page, "Step");
  await shows(page, "#message", /empty.*column 3/);
  assert((await keyWords(page)).includes("no way left"));
});

onPage("caps are said on the page", { mode: "backtracking", size: 20 }, async (page) => {
  // Which limit comes first depends on the computer.
  page.setDefaultTimeout(30_000);
  await press(page, "End");
  await shows(page, "#message", /takes up to (1000000 steps|10 seconds)/);
});

onPage("Formulation follows the live mode, and gives the command's formula", { mode: "backtracking" }, async (page) => {
  await press(page, "End");
  await shows(page, "#assignments", 876);
  await choose(page, "Formulation");
  await shows(page, "#tally", "56 constraints: 56 hold, 0 broken, 0 open");
  assert.equal(await count(page, "#graph .node.set"), 8);
  await press(page, "Reset");
  for (let step = 0; step < 4; step++) await press(page, "Step");
  await shows(page, "#constraints .broken", "Q1 ≠ Q2");

  await page.selectOption("#amo", "ladder");
  const formula = run("dimacs", "queens", "8", "--amo", "ladder").stdout;
  const [variables, clauses] = formula.match(/^p cnf (\d+) (\d+)/m).slice(1).map(Number);
  await shows(page, "#formula-size td:nth-child(2)", variables);
  await shows(page, "#formula-size td:nth-child(3)", clauses);
  assert.equal(String(await download(page, "Download DIMACS")), formula);
});

onPage("Compare equals the command line's", { mode: "compare" }, async (page) => {
  await press(page, "Run All");
  await shows(page, "#message", /All finished/);
  const rows = records("compare", "queens", "8", "--engine", "backtracking,forward-checking,mrv,min-conflicts,sat").filter((row) => row.stats);
  assert.equal(rows.length, 5);
  for (const { engine, stats } of rows) {
    await shows(page, `#row-${engine} td:nth-child(2)`, stats.assignments ?? "–");
    await shows(page, `#row-${engine} td:nth-child(3)`, stats.backtracks ?? "–");
  }
});

onPage("a slow job can be stopped, and the board still responds", { size: 20 }, async (page) => {
  await press(page, "Count completions");
  await press(page, "Stop");
  await shows(page, "#message", "Stopped.");
  await press(page, "Count completions");
  await page.click("#square-2-2");
  await shows(page, "#placed", "1 of 20");
});

onPage("no mode is wider than a phone", {}, async (page) => {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const name of ["Backtracking", "Forward checking", "Formulation", "Compare", "SAT", "Sudoku", "Stars", "Packing", "Solve"]) {
    await (["Sudoku", "Stars", "Packing"].includes(name) ? openPuzzle : choose)(page, name);
    assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), 360, name);
  }
});

onPage("CDCL shows a conflict's graph, and then what it learns", { mode: "sat", size: 6, unfold: 1 }, async (page) => {
  await press(page, "Next conflict");
  await shows(page, "#implications text", /conflict/i);
  await shows(page, "#trail .decided", /queen/);
  assert.equal(await count(page, "#clause li"), await count(page, "#clause .is-false"));
  await press(page, "Step");
  await shows(page, "#learnt-count", 1);
  await shows(page, "#learnt li", /queen/);
  await endsLikeTheCommand(page, "queens", "6", "--engine", "cdcl");
  await page.selectOption("[name=solver]", "dpll");
  await shows(page, "#step-number", 0);
  await endsLikeTheCommand(page, "queens", "6", "--engine", "dpll");
  await shows(page, "#learnt-count", 0);
});

onPage("arc consistency and min-conflicts are stepped through", { mode: "search", size: 6 }, async (page) => {
  await endsLikeTheCommand(page, "queens", "6", "--engine", "arc-consistency");
  await page.selectOption("#engine", "min-conflicts");
  await shows(page, "#step-number", 0);
  await endsLikeTheCommand(page, "queens", "6", "--engine", "min-conflicts");
});
