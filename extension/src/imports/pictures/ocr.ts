/** Reads the words in pictures, with Tesseract. Import it only when there is a picture to read. */

import { wrap } from "comlink";
import { createWorker, OEM, PSM, type Worker as Tesseract } from "tesseract.js";
import { around, medianColour, quantile, type Size } from "./boxes";
import type { Find } from "./finder.worker";
import type { Phrase } from "./glyph-phrases";
import type { Word } from "./text-rows";

/** A long, scrolling screenshot has a few hundred. */
const MAX_PHRASES = 1500;

export interface Scan extends Size {
  words: Word[];
  copy: string;
}

/** Gives a function that reads one picture. It works, and holds memory, until `signal` aborts. */
export async function startOcr(signal: AbortSignal): Promise<(file: Blob) => Promise<Scan | null>> {
  const finder = new Worker(new URL("./finder.worker.ts", import.meta.url), { type: "module" });
  const find = wrap<Find>(finder);
  let fail = (_: unknown) => {};
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });
  const broken = () => fail(new Error("The picture reader could not run. Reload and try again."));
  finder.onerror = broken;
  // Left to itself, Tesseract would fetch each of these from a CDN, and store its English.
  const folder = new URL("ocr/", location.href).href;
  const starting = createWorker("eng", OEM.LSTM_ONLY, {
    workerPath: `${folder}worker.min.js`,
    corePath: `${folder}tesseract-core-simd-lstm.js`,
    langPath: folder,
    workerBlobURL: false,
    cacheMethod: "none",
    errorHandler: broken,
  });
  starting.catch(broken);
  const stop = () => {
    fail(signal.reason);
    finder.terminate();
    starting.then((tesseract) => tesseract.terminate(), broken);
  };
  if (signal.aborted) stop();
  signal.addEventListener("abort", stop);
  const tesseract = await Promise.race([failure, starting]);
  const settings = { tessedit_pageseg_mode: PSM.SINGLE_LINE, tessedit_do_invert: "0" };
  await Promise.race([failure, tesseract.setParameters(settings)]);

  const scan = async (file: Blob): Promise<Scan | null> => {
    const found = await find(file);
    if (!found) return null;
    const { phrases, ...picture } = found;
    const words: Word[] = [];
    for (const phrase of phrases.length > MAX_PHRASES ? [] : phrases) {
      words.push(...(await wordsIn(phrase, tesseract)));
    }
    return { ...picture, words };
  };
  return (file) => Promise.race([failure, scan(file)]);
}

async function wordsIn(phrase: Phrase, tesseract: Tesseract): Promise<Word[]> {
  // Its types leave out the bytes of a file, which it takes as they are.
  const image = phrase.image as unknown as Blob;
  const { data } = await tesseract.recognize(image, {}, { text: false, blocks: true });
  const words = (data.blocks ?? [])
    .flatMap((block) => block.paragraphs)
    .flatMap((paragraph) => paragraph.lines)
    .flatMap((line) => line.words);
  return words.map(({ text, confidence, bbox }) => {
    const [left, right] = [phrase.imageLeft + bbox.x0, phrase.imageLeft + bbox.x1];
    const within = phrase.glyphs.filter((glyph) => glyph.right > left && glyph.left < right);
    const glyphs = within.length ? within : phrase.glyphs;
    const contrasts = glyphs.map((glyph) => glyph.contrast);
    const strong = glyphs.filter((glyph) => glyph.contrast >= quantile(contrasts, 0.5));
    return {
      ...around(glyphs),
      left,
      right,
      text,
      confidence,
      baseline: quantile(
        strong.map((glyph) => glyph.bottom),
        0.4,
      ),
      colour: medianColour(strong.map((glyph) => glyph.colour)),
      contrast: quantile(contrasts, 0.75),
      bubble: phrase.bubble,
    };
  });
}
