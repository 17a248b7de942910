// Ways to a puzzle: the gallery, a pasted link, a new puzzle and an empty grid.

import { change, described, fieldsOf, puzzle } from "./address.js";
import { ask, catalogue } from "./api.js";
import { picture } from "./board.js";
import { byId, html, inputById } from "./dom.js";
import { retrying } from "./job.js";
import { messageOf, reporting, runJob, say } from "./message.js";

/** @import { Puzzle } from "./api.js" */

const THUMBNAIL_WIDTH = 220;
const gallery = /** @type {HTMLDialogElement} */ (byId("gallery"));

/** @param {Puzzle} kind */
const example = (kind) => described(kind, fieldsOf(kind.examples[0].values, kind));

const cards = catalogue.puzzles.map((kind) => {
  const [thumbnail, rules] = [html("span", { class: "thumbnail", "aria-hidden": "true" }), html("small", {}, `${kind.summary}.`)];
  const button = html("button", { "aria-label": kind.title }, thumbnail, html("b", {}, kind.title), rules);
  button.addEventListener("click", () => {
    gallery.close();
    if (kind !== puzzle) change({ puzzle: kind.name });
  });
  const fill = retrying(async () => {
    const shown = await ask("show", { puzzle: example(kind) });
    if (shown.rules.length) rules.textContent = shown.rules.join(" ");
    const [drawing] = shown.drawings;
    if (drawing.width) thumbnail.replaceChildren(picture((await ask("picture", { drawing, width: THUMBNAIL_WIDTH })).svg));
  });
  return { group: kind.group, button, fill };
});
for (const [group, members] of Map.groupBy(cards, (card) => card.group)) {
  byId("cards").append(...(group ? [html("h2", {}, group)] : []), ...members.map(({ button }) => button));
}

byId("choose").addEventListener("click", () =>
  reporting(undefined, async () => {
    gallery.showModal();
    // One at a time, so that the board never waits for them.
    for (const { fill } of cards) if (gallery.open) await fill();
  }),
);
byId("close-gallery").addEventListener("click", () => gallery.close());

/** @param {string} url */
async function openLink(url) {
  const { kind } = await ask("show", { puzzle: { kind: "link", url } });
  const named = catalogue.puzzles.find(({ name }) => name === kind) ?? puzzle;
  change({ puzzle: named.name, mode: "play", placed: "", ...fieldsOf({ [named.fields[0].name]: url }, named) });
  gallery.close();
}

/** @param {string} url */
function tryLink(url) {
  byId("link-fault").textContent = "";
  openLink(url).catch((error) => (gallery.open ? (byId("link-fault").textContent = messageOf(error)) : say("bad", messageOf(error))));
}

byId("link").addEventListener("keydown", ({ key }) => key === "Enter" && tryLink(inputById("link").value.trim()));
// A link opens its own genre, wherever it is pasted.
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain").trim() ?? "";
  if (!/^https?:\/\/\S+$/.test(text) || (event.target instanceof Element && event.target.closest(".table"))) return;
  event.preventDefault();
  inputById("link").value = text;
  tryLink(text);
});

/** @type {(job: "generate" | "blank", mode: string) => () => Promise<void>} */
const making = (job, mode) => () =>
  runJob(new AbortController().signal, async (signal) => {
    const kind = puzzle;
    const request = { size: inputById("new-size").value, grade: inputById("new-grade").value || undefined, seed: Math.floor(Math.random() * 2 ** 32) };
    const { text } = await ask(job, { puzzle: example(kind), ...request }, signal);
    if (kind !== puzzle) return;
    say("plain", "Here it is.");
    change({ ...fieldsOf({ [kind.fields[0].name]: text }), placed: "", mode });
    scrollTo(0, 0);
  });
byId("generate").addEventListener("click", making("generate", "play"));
byId("blank").addEventListener("click", making("blank", "solve"));
