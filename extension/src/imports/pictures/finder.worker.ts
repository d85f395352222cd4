/** Decodes a picture and finds its writing, off the page's thread. */

import { expose } from "comlink";
import { LETTER_HEIGHT, PHONE_WIDTH, type Size } from "./boxes";
import { findWriting, type Phrase } from "./glyph-phrases";

/** Safari's limit for a canvas. */
const MAX_CANVAS_PIXELS = 16_000_000;
const KEPT_PIXELS = 6_000_000;

export interface Found extends Size {
  phrases: Phrase[];
  /** A JPEG data: address. It is drawn afresh, which leaves out where a photograph was taken. */
  copy: string;
}

/** Null for a file that the browser cannot open as a picture. */
async function find(file: Blob): Promise<Found | null> {
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) return null;
  try {
    let pixels = scaled(bitmap, PHONE_WIDTH / bitmap.width);
    let writing = findWriting(pixels);
    // A cropped picture, a tablet's or a computer's: its width says nothing of its letters' size.
    const correction = LETTER_HEIGHT / (writing.letterHeight || LETTER_HEIGHT / 2);
    if (correction < 0.8 || correction > 1.25) {
      pixels = scaled(bitmap, (correction * pixels.width) / bitmap.width);
      writing = findWriting(pixels);
    }
    const { width, height } = pixels;
    return { width, height, phrases: writing.phrases, copy: await copyOf(bitmap) };
  } finally {
    bitmap.close();
  }
}

function scaled(bitmap: ImageBitmap, scale: number): ImageData {
  const context = drawn(bitmap, scale, MAX_CANVAS_PIXELS);
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

async function copyOf(bitmap: ImageBitmap): Promise<string> {
  const { canvas } = drawn(bitmap, 1, KEPT_PIXELS);
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.88 });
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(jpeg);
  });
}

function drawn(bitmap: ImageBitmap, wanted: number, maxPixels: number) {
  const scale = Math.min(wanted, Math.sqrt(maxPixels / (bitmap.width * bitmap.height)));
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot draw pictures.");
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  return context;
}

export type Find = typeof find;

expose(find);
