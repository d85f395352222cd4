/** The real model runs in the browser tests. Here a text's first word says what it is. */

import { CATEGORY_IDS } from "../../src/domain/categories";
import { assessment } from "../messages";

const engine = {
  scored: [],
  senders: [],
  delay: Promise.resolve(),
  async firstLook(texts) {
    engine.scored.push(...texts);
    return texts.map((text) => ({ doubts: text === "doubtful" ? [text] : [] }));
  },
  secondLook(doubts) {
    engine.scored.push(`${doubts} again`);
    return engine.delay;
  },
};

/** In the place of background/model.ts. */
export const model = { withEngine: (job) => job(engine), warmEngine() {} };

/** In the place of engine/assess.ts. */
export function startAssessing(given, texts, { senders }) {
  given.senders.push(senders);
  const firstStage = given.firstLook(texts);
  const assessments = texts.map(async (text, index) => {
    const { doubts } = (await firstStage)[index];
    if (doubts.length > 0) await given.secondLook(doubts);
    const kind = CATEGORY_IDS.find((kind) => text.startsWith(kind)) ?? null;
    const unchecked = text === "foreign" ? "language" : null;
    return assessment(kind, { urgent: kind === "threat", unchecked });
  });
  return { firstStage, assessments };
}

/** Only places are assessed this way. */
export async function assess(_, texts) {
  return texts.map((text) => assessment(null, { sensitive: text.includes("secret") }));
}
