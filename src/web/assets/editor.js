// The fields: each named one mirrors the setting of its name. Also examples, and adding a piece.

import { DEFAULTS, change, settings } from "./address.js";
import { byId, html, inputById } from "./dom.js";

/** @import { Settings } from "./address.js" */

const { bin, pieces, goal, rotate, flip, kerf } = DEFAULTS;
const PINWHEEL = { bin, pieces, goal, rotate, flip, kerf };

/** @type {Record<string, Record<string, Partial<Settings>>>} */
const EXAMPLES = {
  "sudoku-examples": {
    Classic: { grid: DEFAULTS.grid },
    Small: { grid: "1...\n..1.\n.2..\n...4" },
    "Many solutions": { grid: "12..\n....\n....\n...." },
    Clash: { grid: DEFAULTS.grid.replace("53..7", "531.7") },
  },
  "pack-examples": {
    Pinwheel: PINWHEEL,
    Pentominoes: { ...PINWHEEL, bin: "10x6", pieces: "pentominoes", goal: "tile", rotate: "1", flip: "1" },
    "Cut list": {
      bin: "2440x1220",
      pieces: "side=1800x560:2 shelf=760x540:4 door=900x390:4",
      goal: "bins",
      rotate: "1",
      flip,
      kerf: "3",
    },
    Clash: { ...PINWHEEL, bin: "5x5", pieces: "3x3:2 2x1:3", goal: "all" },
  },
};

const fields = /** @type {NodeListOf<HTMLInputElement>} */ (document.body.querySelectorAll("[name]"));

export function showSettings() {
  for (const field of fields) {
    const value = settings[/** @type {keyof Settings} */ (field.name)];
    if (field.type === "radio") field.checked = field.value === value;
    else if (field.type === "checkbox") field.checked = value !== "";
    // Writing the same text would move the caret.
    else if (field.value !== value) field.value = value;
  }
}

for (const field of fields) {
  field.addEventListener("input", () => {
    // A number is empty for a moment while it is retyped.
    if (field.type === "number" && field.value === "") return;
    const tick = field.checked ? "1" : "";
    change({ [field.name]: field.type === "checkbox" ? tick : field.value });
  });
}

for (const [id, examples] of Object.entries(EXAMPLES)) {
  for (const [name, example] of Object.entries(examples)) {
    const button = byId(id).appendChild(html("button", {}, name));
    button.addEventListener("click", () => change(example));
  }
}

byId("new-piece").addEventListener("submit", (event) => {
  event.preventDefault();
  const [name, shape, copies] = ["name", "shape", "copies"].map((part) => inputById(`piece-${part}`).value.trim());
  const word = `${name && `${name.replace(/\s+/g, "_")}=`}${shape.replace(/\s/g, "")}:${copies}`;
  change({ pieces: `${settings.pieces} ${word}`.trim() });
});
