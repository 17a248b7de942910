// Saves files: formulas, and the picture of an answer.

import { settings } from "./address.js";
import { byId, html } from "./dom.js";

const PNG_SIDE = 1600;
/** A download starts some time after its click, and needs its address until then. */
const KEEP_MS = 60_000;

let picture = new Blob();

/** @param {Blob} blob */
function addressOf(blob) {
  const address = URL.createObjectURL(blob);
  setTimeout(() => URL.revokeObjectURL(address), KEEP_MS);
  return address;
}

/** @type {(blob: Blob, name: string) => void} */
export const save = (blob, name) => html("a", { href: addressOf(blob), download: name }).click();

/** @param {string | undefined} svgFile None withdraws the offer. */
export function offerPicture(svgFile) {
  picture = new Blob([svgFile ?? ""], { type: "image/svg+xml" });
  byId("downloads").hidden = !svgFile;
}

async function savePng() {
  const image = new Image();
  image.src = addressOf(picture);
  await image.decode();
  const scale = PNG_SIDE / Math.max(image.width, image.height);
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  save(await canvas.convertToBlob(), `${settings.puzzle}.png`);
}

byId("download-svg").addEventListener("click", () => save(picture, `${settings.puzzle}.svg`));
byId("download-png").addEventListener("click", savePng);
