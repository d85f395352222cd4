/**
 * eld's language tables take a quarter of each wake to build, and English pages seldom need them.
 * A service worker cannot import a module once it has started, so they are parsed at first use.
 */

import { pathToFileURL } from "node:url";
import type { Plugin } from "vite";

export const lazyLanguageTables: Plugin = {
  name: "lazy-language-tables",
  load: {
    filter: { id: /\/eld\/src\/ngrams\/\w+\.js$/ },
    async handler(id) {
      const { ngrams, ...rest } = (await import(pathToFileURL(id).href)).ngramsData;
      return `let tables;
        const parsed = () => (tables ??= JSON.parse(${JSON.stringify(JSON.stringify(ngrams))}));
        const ngrams = new Proxy({}, { get: (_, ngram) => parsed()[ngram] });
        export const ngramsData = { ...${JSON.stringify(rest)}, ngrams };`;
    },
  },
};
