// Hands things out: formulas, the picture or the plan of an answer, and the unsolved puzzle.

import { puzzle, settings, unsolvedAddress } from "./address.js";
import { post } from "./api.js";
import { byId, html } from "./dom.js";
import { askAbout } from "./job.js";
import { reporting } from "./message.js";

/** @import { Pictured } from "./api.js" */

const PNG_SIDE = 1600;
/** A download starts some time after its click, and needs its address until then. */
const KEEP_MS = 60_000;

/** @type {Pictured | undefined} */
let offered;

/** @param {Blob} blob */
function addressOf(blob) {
  const address = URL.createObjectURL(blob);
  setTimeout(() => URL.revokeObjectURL(address), KEEP_MS);
  return address;
}

/** @type {(blob: Blob, name: string) => void} */
export const save = (blob, name) => html("a", { href: addressOf(blob), download: name }).click();

/** @param {Pictured | undefined} answer None withdraws the offer. */
export function offerFiles(answer) {
  offered = answer;
  byId("downloads").classList.toggle("offered", !!answer);
}

/**
 * Each file is made from the answer that is shown, since a job that ran again might end elsewhere.
 * @type {Record<string, (answer: Pictured) => Promise<Blob>>}
 */
const FILES = {
  svg: async ({ svg }) => new Blob([svg], { type: "image/svg+xml" }),
  pdf: async ({ pages, drawings }) => (await post("pdf", pages ? { pages } : { drawings })).blob(),
  async png(answer) {
    const image = new Image();
    image.src = addressOf(await FILES.svg(answer));
    await image.decode();
    const scale = Math.max(1, PNG_SIDE / Math.max(image.width, image.height));
    const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.convertToBlob();
  },
};

for (const [ending, make] of Object.entries(FILES)) {
  byId(`download-${ending}`).addEventListener("click", () =>
    reporting(undefined, async () => offered && save(await make(offered), `${settings.puzzle}.${ending}`)),
  );
  byId(`puzzle-${ending}`).addEventListener("click", () =>
    reporting(undefined, async () => save(await make(await askAbout("export", {})), `${settings.puzzle}-unsolved.${ending}`)),
  );
}

byId("puzzle-text").addEventListener("click", () =>
  reporting(undefined, async () => {
    const { text } = await askAbout("export", {});
    save(new Blob([text ?? settings[puzzle.fields[0].name]], { type: "text/plain" }), `${settings.puzzle}-unsolved.txt`);
  }),
);

byId("puzzle-link").addEventListener("click", () =>
  reporting(undefined, async () => {
    const { link } = await askAbout("export", {});
    const addresses = [...(link ? [[`On ${new URL(link).host}`, link]] : []), ["On this page", unsolvedAddress()]];
    byId("links").replaceChildren(...addresses.map(([label, value]) => html("label", {}, label, html("input", { readonly: "", value }))));
    byId("links").querySelector("input")?.select();
  }),
);
