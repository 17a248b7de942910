// Lists of parts: the table, and cut lists of a workshop's size.

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";

import { count, download, pageTests, paste, press, shows } from "./harness.js";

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
