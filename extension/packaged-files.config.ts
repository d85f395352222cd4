/** What the extension and the static site carry besides their code. */

import { existsSync, readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import project from "./package.json" with { type: "json" };

const BUNDLE_FOLDER = resolve(
  process.env.FEEDVEIL_BUNDLE ?? resolve(import.meta.dirname, "../core/feedveil/model"),
);
const BUNDLE_FILES = [
  "manifest.json",
  ...Object.keys(JSON.parse(readFileSync(resolve(BUNDLE_FOLDER, "manifest.json"), "utf8")).files),
];

/** src/imports/pictures/ocr.ts loads these by name. */
const OCR_FILES = [
  "tesseract.js/dist/worker.min.js",
  "tesseract.js-core/tesseract-core-simd-lstm.js",
  "tesseract.js-core/tesseract-core-simd-lstm.wasm",
  "@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz",
];

/** Minifying strips the libraries' notices. public/licenses/ has those that come with no file. */
function licenceFiles() {
  return Object.keys(project.dependencies).flatMap((name) =>
    ["LICENSE", "LICENSE.md"]
      .map((file) => resolve(import.meta.dirname, "node_modules", name, file))
      .filter(existsSync)
      .map((absoluteSrc) => ({
        absoluteSrc,
        relativeDest: `licenses/${name.replace("@", "").replace("/", "-")}.txt`,
      })),
  );
}

export function packagedFiles() {
  return [
    ...licenceFiles(),
    ...BUNDLE_FILES.map((name) => ({
      absoluteSrc: resolve(BUNDLE_FOLDER, name),
      relativeDest: `model/${name}`,
    })),
    ...OCR_FILES.map((path) => ({
      absoluteSrc: resolve(import.meta.dirname, "node_modules", path),
      relativeDest: `ocr/${basename(path)}`,
    })),
  ];
}
