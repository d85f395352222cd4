/** The real model runs in the browser tests. Here a text's first word says what it is. */

import { CATEGORY_IDS } from "../../src/domain/categories";
import { assessment } from "../messages";

export const engine = {
  calls: [],
  secondLook: Promise.resolve(),
  assessEach(texts, { senders }) {
    this.calls.push({ texts, senders });
    return texts.map(async (text) => {
      if (text === "doubtful") await this.secondLook;
      const kind = CATEGORY_IDS.find((kind) => text.startsWith(kind)) ?? null;
      const unchecked = text === "foreign" ? "language" : null;
      return assessment(kind, { urgent: kind === "threat", unchecked });
    });
  },
};

export const model = {
  withEngine: (job) => job(engine),
  warmEngine() {},
};
