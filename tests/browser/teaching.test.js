// What a class sees of a search: it fits the screen, and its words match its events.

import assert from "node:assert/strict";

import { areInSight, choose, count, keyWords, pageTests, press, shows } from "./harness.js";

const onPage = pageTests();
const REPAIRS = { mode: "search", engine: "min-conflicts" };

async function step(page) {
  const number = Number(await page.textContent("#step-number"));
  await press(page, "Step");
  await shows(page, "#step-number", number + 1);
  return page.textContent("#message");
}

onPage("min-conflicts shows its clashes, their count and the reason for each move", REPAIRS, async (page) => {
  const start = await step(page);
  const conflicts = Number(start.match(/Conflicts: (\d+)/)[1]);
  await shows(page, "#backtracks", conflicts);
  assert(conflicts > 0 && (await count(page, "#broken li")) > 0);
  assert((await keyWords(page)).includes("breaks a rule"));
  const board = await page.textContent("#assignment");
  const offers = (await step(page)).match(/^Take back .* it breaks the rule .* would number (.*)/)[1].match(/\d+(?= with)/g);
  assert.equal(offers.length, 8);
  assert.match(await step(page), /the fewest conflicts/);
  await shows(page, "#backtracks", Math.min(...offers));
  await press(page, "Another start");
  await shows(page, "#step-number", 0);
  await step(page);
  assert.notEqual(await page.textContent("#assignment"), board);
});

onPage("min-conflicts says that it gave up, and names its weights", { ...REPAIRS, size: 3 }, async (page) => {
  await press(page, "End");
  await shows(page, "#message", /^Min-conflicts has given up/);
  await shows(page, "#broken", /weighs \d/);
  await choose(page, "Compare");
  await press(page, "Run All");
  await shows(page, "#message", /Min-conflicts: it gave up/);
});

for (const [width, height] of [[1366, 768], [1920, 1080]]) {
  onPage(`Step, the board, the trail and the graph fit ${width}x${height}`, { mode: "sat" }, async (page) => {
    await press(page, "Next conflict");
    await shows(page, "#implications text", /conflict/);
    await areInSight(page, "#step", "#board", "#message", "#trail", "#implications svg", "#trail .decided");
    assert.equal(await page.locator("#trail").evaluate((list) => list.scrollTop), 0);
  }, { viewport: { width, height } });
}

onPage("no message is cut off, and a failed clause is called broken", { mode: "sat", size: 3, solver: "dpll" }, async (page) => {
  await press(page, "End");
  await shows(page, "#message p:first-child", /no solution/);
  assert(await page.locator("#message").evaluate((box) => box.scrollHeight <= box.clientHeight));
  await areInSight(page, "#message");
  await shows(page, "#rule", /^Broken rule/);
});

onPage("the key tells what was just decided from what was just ruled out", { mode: "sat" }, async (page) => {
  await step(page);
  assert.deepEqual(await keyWords(page), ["just decided"]);
  await step(page);
  assert.deepEqual(await keyWords(page), ["placed", "just ruled out"]);
});

onPage("arc consistency marks what a step pruned, and why", { mode: "search", size: 4 }, async (page) => {
  while (!/Left are r\dc\d/.test(await step(page)));
  assert.deepEqual(await keyWords(page), ["placed", "just ruled out", "ruled out"]);
});

onPage("a formula keeps its tried literal and its false variables", { puzzle: "cnf", mode: "search" }, async (page) => {
  const literals = async () => (await page.locator("#board text").allTextContents()).map(Number);
  const tried = Number((await step(page)).match(/Try literal (-?\d+)/)[1]);
  while (!/^(Reject|Place|Go on)/.test(await step(page))) assert((await literals()).includes(tried));
  await press(page, "End");
  await shows(page, "#message", /solved/);
  assert.deepEqual((await literals()).map(Math.abs).sort(), [1, 2, 3, 4]);
  await choose(page, "SAT");
  await press(page, "Next conflict");
  await shows(page, "#rule", /^Broken rule: clause \d .* must hold/);
});

onPage("Formulation is live from SAT and from Step through", { mode: "sat", size: 4 }, async (page) => {
  for (const mode of ["SAT", "Step through"]) {
    await choose(page, mode);
    await choose(page, "Formulation");
    await shows(page, "#tally", /0 hold/);
    await press(page, "End");
    await shows(page, "#tally", "12 constraints: 12 hold, 0 broken, 0 open");
  }
});

onPage("one Sudoku has conflicts, and a variant's variables have names", { puzzle: "sudoku", mode: "sat" }, async (page) => {
  await press(page, "Hard");
  await press(page, "Next conflict");
  await shows(page, "#implications text", /conflict/);
  await press(page, "Variant");
  await shows(page, "#step-number", 0);
  await press(page, "End");
  await shows(page, "#trail", /in the sum of `cage 7/);
  assert.doesNotMatch(await page.textContent("#trail"), /rule=/);
});
