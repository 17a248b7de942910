// Lists of parts: the table, and cut lists of a workshop's size.

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";

import { areInSight, choose, count, download, drag, hasSetting, pageTests, paste, press, shows } from "./harness.js";

const onPage = pageTests();
const SHEETS = { puzzle: "pack", bin: "2440x1220", goal: "bins", kerf: "3" };

const cell = (page, name) => page.locator("#table-pieces").getByRole("textbox", { name, exact: true });
const parts = (number, size) => Array.from({ length: number }, (_, part) => `P${part}=${size(part)}`).join(" ");

async function addRow(page, row, cells) {
  await press(page.locator("#table-pieces"), "Add a row");
  for (const [column, text] of Object.entries(cells)) await cell(page, `${column} ${row}`).fill(text);
}

for (const [name, settings] of Object.entries({
  "17 parts": { pieces: parts(17, (part) => `${500 + 13 * part}x${300 + 7 * part}`) },
  "half a millimetre": { pieces: "700x447.5 600x400:11" },
  "a kerf of 3.2": { pieces: "600x400:12", kerf: "3.2" },
  "inches": { pieces: "24x12:12", bin: "96x48", kerf: "1/8" },
  "300 parts": { pieces: parts(300, (part) => `${600 + (part % 7)}x${390 + (part % 5)}`) },
})) {
  onPage(`a cut list gets a plan: ${name}`, { ...SHEETS, ...settings }, async (page) => {
    await press(page, "Solve");
    await shows(page, "#message", /\d+ (bin|sheet)s?.*method/);
  });
}

onPage("a row is added to a pasted list", { puzzle: "pack", bin: "10x10" }, async (page) => {
  await paste(cell(page, "Name 1"), "Label;Length;Width;Qty\nA;2;2;2\nB;3;1;1");
  await cell(page, "Qty 2").waitFor();
  await addRow(page, 3, { Label: "C; the last", Length: "4", Width: "4", Qty: "1" });
  await press(page, "Solve");
  await shows(page, "#message", /all 4 fit/);
  await shows(page, "#board", /C; the last/);
});

onPage("a row is added to words that end on a comment", { puzzle: "pack", pieces: "2x2 # a square" }, async (page) => {
  await addRow(page, 2, { Length: "2", Width: "1", Copies: "2" });
  await press(page, "Solve");
  await shows(page, "#message", /all 3 fit/);
});

onPage("bare cells spread from the caret, and a file is read in its encoding", { puzzle: "pack", bin: "9x9" }, async (page) => {
  await paste(cell(page, "Name 3"), "Lid\t4\t4\t1\nFoot\t1\t1\t4");
  await cell(page, "Name 4").waitFor();
  await press(page, "Solve");
  await shows(page, "#message", /all 9 fit/);
  const buffer = Buffer.from("Name,Length,Width\r\nTür,5,5\r\n", "latin1");
  await page.setInputFiles("#file-pieces", { name: "list.csv", mimeType: "text/csv", buffer });
  await page.locator("#table-pieces [value='Tür']").waitFor();
  await page.setInputFiles("#file-pieces", fileURLToPath(new URL("../fixtures/cut-list.xlsx", import.meta.url)));
  await page.locator("#table-pieces [value='Côté']").waitFor();
});

onPage("a note stays after Solve, and the parts left out are named", { puzzle: "pack", pieces: "Name,Length,Width,Remarks\nLid,3,3,oiled\nTray,4,1,waxed\nBase,3,3,oiled" }, async (page) => {
  await press(page, "Solve");
  await shows(page, "#message", /2 of 3.*left out: (Lid|Base)/);
  await shows(page, "#notes", /Remarks/);
});

onPage("a cut list's picture is legible, on a phone too", { puzzle: "pack" }, async (page) => {
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await press(page, "Cut list");
    await press(page, "Solve");
    await shows(page, "#message", /method/);
    for (const words of [/Side/, /Oak/, /1800 [x×] 560|560 [x×] 1800/, /(bin|sheet) 2/i]) await shows(page, "#board text", words);
    const sizes = await page.locator("#board text").evaluateAll((texts) => texts.map((text) => text.getAttribute("font-size") * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b)));
    assert(Math.min(...sizes) >= 9, `${Math.min(...sizes)} px`);
  }
});

onPage("a piece's name stays text, also through a link", { puzzle: "pack", pieces: "" }, async (page) => {
  await addRow(page, 1, { Name: "<b>&", Length: "2", Width: "1", Copies: "1" });
  await page.reload();
  await press(page, "Solve");
  await shows(page, "#board text", /<b>&/);
  await cell(page, "Length 1").fill("<b>&");
  await shows(page, "#message", /<b>&/);
  assert.equal(await count(page, "#message b, #board b"), 0);
});

onPage("a huge packing is refused", { puzzle: "pack", bin: "300x300", pieces: "1x1:any" }, (page) =>
  shows(page, "#message", /takes up to 2000 pieces/),
);

onPage("stock, saw, trim and grain give a plan and its PDF", { puzzle: "pack" }, async (page) => {
  await press(page, "Workshop");
  await page.locator("#table-stock [value=Offcut]").waitFor();
  await press(page, "Solve");
  await shows(page, "#message", /cost.*method/);
  for (const words of [/Oak/, /Hardboard/, /^\s*1\s*$/]) await shows(page, "#board text", words);
  assert.match(String(await download(page, "Download PDF")), /^%PDF[^]*\/Count [3-9]/);
  await page.locator("#table-stock").getByRole("button", { name: "Remove row 3" }).click();
  await press(page, "Solve");
  await shows(page, "#message", /Hardboard/);
});

const LONG_LIST = `Name,Length,Width,Copies,Material,Edging,Remarks,Room\n${Array.from({ length: 30 }, (_, part) => `Part number ${part},${500 + part},300,1,Oak veneer 18 mm,front and back,sand it first,Kitchen`).join("\n")}\n`;

onPage("rows are numbered, an error marks its cell, and the table keeps its scroll", { ...SHEETS, pieces: LONG_LIST }, async (page) => {
  await cell(page, "Width 20").fill("wide");
  await shows(page, "#message", /Pieces, row 20: .*wide/);
  assert.deepEqual(await page.locator("[aria-invalid]").evaluateAll((all) => all.map((own) => own.ariaLabel)), ["Width 20"]);
  await shows(page, "tr:has([aria-invalid]) th", 20);
  await areInSight(page, "[aria-label='Remove row 20']");
  const scroll = () => page.locator("#table-pieces .scroll").evaluate((box) => box.scrollTop);
  // The pointer may have to scroll a little to get there.
  await page.getByLabel("Remove row 20").hover();
  const before = await scroll();
  await press(page, "Remove row 20");
  await page.locator("[aria-invalid]").waitFor({ state: "detached" });
  assert(before > 0);
  assert.equal(await scroll(), before);
});

onPage("Grain is added as a column, and a quoted cell is pasted as its text", { ...SHEETS, pieces: "Part,Length,Width\nSide,700,500\n" }, async (page) => {
  await press(page, "Add Grain");
  await page.keyboard.type("length");
  await hasSetting(page, "pieces", "Part,Length,Width,Grain\nSide,700,500,length\n");
  await paste(cell(page, "Length 1"), '"23 1/2"""\r\n');
  await page.locator(`#table-pieces [value='23 1/2"']`).waitFor();
});

onPage("the PDF is the plan, also where it is one of several", { ...SHEETS, bin: "20x20", pieces: "9x8:2 5x5" }, async (page) => {
  await press(page, "Is it unique?");
  await shows(page, "#message", /not unique/);
  assert.match(String(await download(page, "Download PDF")), /\/Count [2-9]/);
});

onPage("holes are clicked on the bin, and only its own encoding is offered", { puzzle: "pack" }, async (page) => {
  await drag(page, "1-1", "2-1");
  await hasSetting(page, "hole", "0,0; 1,0");
  await page.click("#square-1-1");
  await hasSetting(page, "hole", "1,0");
  await press(page, "Solve");
  await shows(page, "#message", /4 of 5/);
  await choose(page, "SAT");
  assert.equal(await count(page, "[name=amo]:visible"), 0);
});

onPage("the table recovers after a lost connection", { puzzle: "pack" }, async (page) => {
  await page.route("**/api/**", (route) => route.abort());
  await press(page, "Cut list");
  await shows(page, "#message", /does not answer/);
  await page.unroute("**/api/**");
  await page.locator("#table-pieces:not([inert]) [value=Shelf]").waitFor();
  await cell(page, "Copies 1").fill("1");
  await hasSetting(page, "pieces", /Side,1800,560,1/);
});
