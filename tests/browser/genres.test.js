// The pencil genres: the gallery, links, and playing and setting them.

import assert from "node:assert/strict";

import { ask, choose, count, drag, hasSetting, middle, openPuzzle, pageTests, paste, press, records, shows } from "./harness.js";

const onPage = pageTests();

const genresOf = async (page) => (await (await page.request.get(new URL("/api/puzzles", page.url()).href)).json()).puzzles.filter(({ group }) => group);

/** The marks that solve a puzzle, as its hints make them. */
async function solutionOf(page, puzzle) {
  let placed = "";
  while (!(await ask(page, "position", { puzzle, placed })).position.is_solved) {
    const answer = await ask(page, "advice", { puzzle, placed, hint: true });
    assert(answer.applied && answer.applied !== placed, JSON.stringify(answer.advice?.sentences ?? answer));
    placed = answer.applied;
  }
  return placed.split("_").filter((mark) => !mark.startsWith("x"));
}

/** Makes one of those marks as a player would. */
async function enter(page, tools, mark) {
  const [column, row, value = 1] = mark.match(/\d+/g).map(Number);
  const side = mark.match(/[tlrb]$/)?.[0];
  const tool = tools.find(({ gesture }) => (gesture === "join") === !!side);
  if (tools.length > 2) await choose(page, tool.name);
  const at = (right, down) => `${column + right}-${row + down}`;
  if (side && tool.places === "corners") return drag(page, at(+(side === "r"), +(side === "b")), at(+(side !== "l"), +(side !== "t")));
  if (side) return drag(page, at(0, 0), at(+(side === "r"), +(side === "b")));
  await page.mouse.click(...(await middle(page, at(0, 0))), { button: !tool.keys.length && value === 2 ? "right" : "left" });
  if (tool.keys.length) await page.keyboard.type(String(value));
}

onPage("every genre's example is solved by mouse and keys", {}, async (page) => {
  const genres = await genresOf(page);
  assert(genres.length >= 24);
  for (const { name, title, examples } of genres) {
    const puzzle = { kind: name, ...examples[0].values };
    const [marks, { tools, rules }] = [await solutionOf(page, puzzle), await ask(page, "position", { puzzle })];
    await page.goto(new URL(`#puzzle=${name}`, page.url()).href);
    await shows(page, "#title", title);
    await page.locator("#squares").waitFor();
    assert.equal(await page.textContent("#rules"), rules.join(" "));
    for (const mark of marks) await enter(page, tools, mark);
    await shows(page, "#message", /^Solved/).catch((error) => assert.fail(`${name}: ${error.message}`));
  }
});

onPage("the gallery shows each genre's rules and example, and makes a new one", {}, async (page) => {
  await press(page, "Choose a puzzle");
  await page.locator("#cards button:last-child svg").waitFor();
  assert.equal(await count(page, "#cards button"), await count(page, "#cards .thumbnail > svg"));
  await shows(page, "#cards [aria-label=Nurikabe]", /The shaded cells are connected/);
  await press(page, "Close");
  await openPuzzle(page, "Slitherlink");
  await page.fill("#new-size", "4x5");
  await page.selectOption("#new-grade", "easy");
  await press(page, "New puzzle");
  await hasSetting(page, "grid", /^4 5\n/);
  assert.equal(records("grade", "slitherlink", await page.inputValue("[name=grid]"))[0].grade, "easy");
});

onPage("a pasted link opens its genre, and a bad one says why not", { puzzle: "sudoku" }, async (page) => {
  const link = "https://puzz.link/p?slither/4/4/bdg837b1";
  await paste(page.locator("[name=grid]"), link);
  await shows(page, "#title", "Slitherlink");
  await shows(page, "#column-numbers", "1234");
  await press(page, "Link");
  assert.equal(await page.getByLabel("On puzz.link").inputValue(), link);
  await press(page, "Choose a puzzle");
  await paste(page.locator("#link"), "https://puzz.link/p?unheard/3/3/");
  await shows(page, "#link-fault", /unheard/);
});

onPage("a loop is drawn by keys and clicks, and a broken rule is marked at once", { puzzle: "slitherlink", grid: "1../.../..3" }, async (page) => {
  await page.focus("#square-1-1");
  await page.keyboard.press("Shift+ArrowRight");
  await hasSetting(page, "placed", "1.1t");
  await page.keyboard.press("Shift+ArrowDown");
  await shows(page, "#message", /row 1, column 1 needs 1 line, but has 2/);
  await drag(page, "2-2", "2-1");
  await shows(page, "#message", /No rule is broken/);
  const [[left, top], [right, bottom]] = [await middle(page, "3-3"), await middle(page, "4-4")];
  await page.mouse.click((left + right) / 2, top, { button: "right" });
  await page.mouse.click(left, (top + bottom) / 2, { button: "right" });
  await shows(page, "#message", /needs 3 lines, but has room for 2/);
});

onPage("numbers of two digits are typed and noted", { puzzle: "hidato", grid: "5 5\n1 - - - -\n- - - - -\n- - - - -\n- - - - -\n- - - - 25" }, async (page) => {
  await page.click("#square-2-2");
  await page.keyboard.type("12");
  await page.keyboard.press("ArrowRight");
  await choose(page, "Pencil mark");
  await page.keyboard.type("13 2 20");
  await hasSetting(page, "placed", "2.2.12_n3.2.2_n3.2.13_n3.2.20");
});

onPage("rooms and targets are set, through states that are no puzzle yet", { puzzle: "kenken", mode: "solve" }, async (page) => {
  await page.fill("#new-size", "2");
  await press(page, "Blank grid");
  await shows(page, "#column-numbers", "12");
  await choose(page, "New room");
  await drag(page, "1-1", "2-1", "2-2");
  await choose(page, "Target");
  await page.click("#square-1-1");
  await page.keyboard.type("4*");
  await page.click("#square-1-2");
  await press(page.locator("#keypad"), "1");
  await hasSetting(page, "grid", /^2 2\n4\* +-\n +1 +-\n1 1\n2 1\n$/);
  await shows(page, "#verdict", "One solution");
});

onPage("clues outside the grid are typed", { puzzle: "nonogram", mode: "solve" }, async (page) => {
  await page.fill("#new-size", "1x3");
  await press(page, "Blank grid");
  await shows(page, "#column-numbers", "123");
  await shows(page, "#verdict", "Several solutions");
  await page.click("#square-1-2");
  await page.keyboard.type("1 1");
  await hasSetting(page, "grid", /\n1 1\n$/);
  await shows(page, "#verdict", "One solution");
});
