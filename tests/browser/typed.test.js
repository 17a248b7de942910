// What a user types or pastes goes where it was meant to, and nothing else changes.

import assert from "node:assert/strict";

import { ask, count, hasTone, keyWords, pageTests, paste, press, shows } from "./harness.js";

const onPage = pageTests();
const HEADER = "Name,Length,Width,Copies,Material,Grain\n";
const LIST = { puzzle: "pack", bin: "2440x1220", kerf: "3", pieces: `${HEADER}Side,700,500,1,Oak,\nTop,800,400,1,Oak,\n` };
const EMPTY = "....\n....\n....\n....\n";

const cell = (page, name, table = "pieces") => page.locator(`#table-${table}`).getByRole("textbox", { name, exact: true });

/** Gives a field's text once `action` has changed it. */
async function changed(page, name, action) {
  const field = await page.locator(`[name=${name}]`).elementHandle();
  const before = await field.inputValue();
  await action();
  for (let wait = 0; wait < 200 && (await field.inputValue()) === before; wait++) await page.waitForTimeout(50);
  return field.inputValue();
}

onPage("pasted cells fill the table, and only a whole list replaces it", LIST, async (page) => {
  for (const [into, text, rows] of [
    ["Width 1", "560,5\r\n520,5\r\n", 'Side,700,"560,5",1,Oak,\nTop,800,"520,5",1,Oak,\n'],
    ["Name 1", "Side, left\nTop; oiled", '"Side, left",700,500,1,Oak,\n"Top; oiled",800,400,1,Oak,\n'],
    ["Name 1", "L\nT", "L,700,500,1,Oak,\nT,800,400,1,Oak,\n"],
    ["Name 1", '"Side\tleft"\n24" top', '"Side\tleft",700,500,1,Oak,\n"24"" top",800,400,1,Oak,\n'],
    ["Name 2", "Lid,4,5\nFoot,1,2", "Side,700,500,1,Oak,\nLid,4,5,1,Oak,\nFoot,1,2,,,\n"],
    ["Material 1", "Ash\tlength\nElm\twidth", "Side,700,500,1,Ash,length\nTop,800,400,1,Elm,width\n"],
    ["Material 1", "Ash 18\t\nMaterial\tGrain", "Side,700,500,1,Ash 18,\nTop,800,400,1,Material,Grain\n"],
    ["Material 1", "Ash\n\n", "Side,700,500,1,Ash,\nTop,800,400,1,,\n"],
    ["Name 1", "Lid\t4\t5\nName\tLength\tWidth\nFoot\t1\t2", "Lid,4,5,1,Oak,\nName,Length,Width,1,Oak,\nFoot,1,2,,,\n"],
  ]) {
    assert.equal(await changed(page, "pieces", () => paste(cell(page, into), text)), HEADER + rows);
    await press(page, "Undo");
    await page.locator("#table-pieces:not([inert])").waitFor();
  }
  const whole = "Length\tWidth\n300\t200";
  assert.equal(await changed(page, "pieces", () => paste(cell(page, "Material 2"), whole)), whole);
});

onPage("a column with decimal commas gives those sizes", LIST, async (page) => {
  await changed(page, "pieces", () => paste(cell(page, "Width 1"), "560,5\n520,5"));
  await press(page, "Solve");
  await shows(page, "#message", /method/);
  for (const size of [/560\.5/, /520\.5/]) await shows(page, "#board text", size);
});

onPage("stock takes the place of the bin", { puzzle: "pack", bin: "9x9", pieces: "4x4:2" }, async (page) => {
  await press(page.locator("#table-stock"), "Add a row");
  for (const [title, text] of Object.entries({ Length: "4", Width: "4", Copies: "1" })) await cell(page, `${title} 1`, "stock").fill(text);
  assert(await page.locator("[name=bin]").isHidden());
  await press(page, "Solve");
  await hasTone(page, "bad");
  await press(page.locator("#table-stock"), "Remove row 1");
  await press(page, "Solve");
  await shows(page, "#message", /all 2 fit/);
  assert.equal(await page.inputValue("[name=bin]:visible"), "9x9");
});

onPage("an automatic name follows its size, and a chosen one stays", { puzzle: "pack", bin: "9x9", pieces: "3x1 Lid=2x2 # spare" }, async (page) => {
  await cell(page, "Length 1").fill("5");
  await cell(page, "Length 2").fill("4");
  await press(page, "Solve");
  for (const name of [/5 ?x ?1/, /Lid/]) await shows(page, "#board text", name);
  assert.doesNotMatch(await page.textContent("#board"), /3 ?x ?1/);
  assert.match(await page.inputValue("[name=pieces]"), /^# spare\n/);
});

onPage("an edit adds no empty column that would change the goal", { puzzle: "pack", pieces: "3x3" }, async (page) => {
  await cell(page, "Copies 1").fill("2");
  await page.reload();
  await cell(page, "Grain 1").waitFor();
  await cell(page, "Copies 1").fill("3");
  await press(page, "Solve");
  await shows(page, "#message", /1 of 3/);
});

onPage("a pasted cut list gets no goal or kerf that was not chosen", { puzzle: "pack" }, async (page) => {
  await changed(page, "pieces", () => paste(cell(page, "Name 1"), LIST.pieces));
  await page.fill("[name=bin]", "1000x600");
  assert.equal(await page.inputValue("[name=kerf]"), "");
  await page.fill("[name=kerf]", "3");
  await press(page, "Solve");
  await shows(page, "#message", /2 (bin|sheet)s.*method/);
});

onPage("Play names and marks a broken cage", { puzzle: "sudoku", mode: "play", grid: `${EMPTY}cage 3 r1c1 r1c2` }, async (page) => {
  await page.click("#square-1-1");
  await page.keyboard.press("4");
  await shows(page, "#message", /the rule `cage 3 r1c1 r1c2` is broken/);
  assert((await keyWords(page)).includes("breaks a rule"));
  await page.keyboard.press("2");
  await shows(page, "#message", /No rule is broken/);
});

/** Each rule, with entries that break it and nothing else: row, column and value. */
const BROKEN = {
  "cage r2c2 r2c3 r3c3": "221 331",
  "thermo r1c1 r1c2 r1c3": "112 133",
  "slow-thermo r1c1 r1c2 r1c3": "113 132",
  diagonals: "111 441",
  "regions AAAB CABB CCDB CDDD": "131 221",
  "anti-knight": "111 231",
  "arrow r1c1 r1c2 r2c3": "112 232",
  "between r1c1 r1c2 r1c3": "124",
  "palindrome r1c2 r2c3 r3c2 r4c1": "121 412",
  "renban r1c1 r1c2 r1c3": "111 124",
  "whispers 2 r1c1 r1c2 r1c3": "111 122",
  "modular r1c1 r1c2 r1c3": "111 134",
  "zipper r1c1 r1c2 r1c3": "121",
  "region-sum r1c1 r1c2 r1c3": "131",
  "quadruple 1 2 3 r2c2 r2c3 r3c2 r3c3": "224 334",
  "little-killer 3 r1c2 r2c1": "124",
  "sandwich 2 r1c0": "111 124",
  "x-sum 3 r1c0": "114",
  "skyscraper 2 r1c0": "114",
  "column-indexer r1c1": "112 123",
  "odd r1c1": "112",
};

onPage("a rule is broken as soon as it must be, and never on the way to a solution", { puzzle: "sudoku" }, async (page) => {
  for (const [rule, entries] of Object.entries(BROKEN)) {
    const puzzle = { kind: "sudoku", grid: EMPTY + rule };
    const placed = (moves) => moves.map(([row, column, value]) => `${column}.${row}.${value}`).join("_");
    const faults = async (moves) => (await ask(page, "position", { puzzle, placed: placed(moves) })).position.faults;
    assert.match(String(await faults(entries.split(" ").map((move) => [...move].map(Number)))), /^the rule `/, rule);
    const { solution } = await ask(page, "solve", { puzzle });
    const moves = solution.flatMap((values, row) => values.map((value, column) => [row + 1, column + 1, value]));
    for (let seed = 0; seed < 12; seed++) {
      assert.deepEqual(await faults(moves.filter((_, place) => ((seed * 40503) >> place) & 1)), [], rule);
    }
  }
});

onPage("the keypad writes in the cell that is clicked, in either of two solutions", { puzzle: "sudoku", grid: "12..\n....\n....\n...." }, async (page) => {
  for (const [place, share, value, grid] of [[1, 0.62, "3", "12..\n....\n..3.\n...."], [0, 0.38, "4", "12..\n.4..\n..3.\n...."]]) {
    await press(page, "Is it unique?");
    await shows(page, "#message", /not unique/);
    const picture = page.locator("#board > svg").nth(place);
    await picture.scrollIntoViewIfNeeded();
    const { x, y, width } = await picture.boundingBox();
    await page.mouse.move(x + share * width, y + share * width);
    await page.mouse.click(x + share * width, y + share * width);
    assert.equal(await changed(page, "grid", () => press(page.locator("#keypad"), value)), grid);
  }
  await page.fill("[name=grid]", "1...\n..");
  await shows(page, "#message", /cannot be used yet/);
  assert.equal(await count(page, "#keypad button:visible"), 0);
});

onPage("a typed clue leaves the comments", { puzzle: "sudoku", grid: "# No. 1...\n1... # top\n....\n....\n....\ndiagonals # both" }, async (page) => {
  await page.click("#square-2-1");
  assert.equal(await changed(page, "grid", () => page.keyboard.press("3")), "# No. 1...\n13.. # top\n....\n....\n....\ndiagonals # both");
});

const LINK = "https://www.f-puzzles.com/?load=N4IgzglgXgpiBcAWANCALhNAbO8QBUAfgJwAJBtMhFQHNiIATBAbSdADcBDLAV1wEYaENjAB2CNMV4BfZMBlzZUgLrJW89YpVrFOuVoUH5ITj1wAmZSpD0IHagHsRXANTjJMVAGsIWHMQDGdrisIP4wvmDMIABKfADCAMxUMfGIIFYmvAggAOwgylJAA";

onPage("a clue typed into a link keeps all that the link holds", { puzzle: "sudoku", grid: `# From a friend\n${LINK}` }, async (page) => {
  await page.click("#square-2-1");
  const [comment, json] = (await changed(page, "grid", () => page.keyboard.press("3"))).split("\n");
  const { title, grid } = JSON.parse(json);
  assert.deepEqual([comment, typeof title, grid[0][1]], ["# From a friend", "string", { given: true, value: 3 }]);
});

onPage("a clue changes one cell of the text, however the grid is written", { puzzle: "sudoku" }, async (page) => {
  const cells = (first) => `[[{},${first},{},{}]${",[{},{},{},{}]".repeat(3)}]`;
  for (const [text, blank, clue] of [
    [(value) => `My first\n1${value}..${".".repeat(12)}`, ".", "3"],
    [(value) => `# a\n1 ${value} | . .\n. . | . .\n----+----\n. . | . .\n. . | . .\n`, ".", "3"],
    [(value) => `# a\n1,${value},,\n,,1,\n,1,,\n,,,1\n`, "", "3"],
    [(value) => `{"by": "me", "puzzle": [[1,${value},0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]}`, "0", "3"],
    [(value) => `{"title": "T", "size": 4, "ruleset": "Normal sudoku rules apply.", "grid": ${cells(value)}}`, "{}", '{"given":true,"value":3}'],
  ]) {
    const edited = async (grid, written) => {
      const answer = await ask(page, "edit", { puzzle: { kind: "sudoku", grid }, action: { tool: "Clue", path: [[0, 1]], text: written } });
      return answer.text ?? answer.message;
    };
    assert.equal(await edited(text(blank), "3"), text(clue));
    assert.equal(await edited(text(clue), ""), text(blank || "."));
  }
});
