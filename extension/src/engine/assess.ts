import type { Assessment, Strictness } from "../domain/assessment";
import { CATEGORIES, CATEGORY_IDS } from "../domain/categories";
import type { Engine } from "./scorer";
import { highest, verdictFor } from "./verdict";

const SENSITIVE_SCORE = 0.15;

export function assessEach(
  engine: Engine,
  texts: string[],
  { strictness }: { strictness: Strictness; senders?: (string | null)[] },
): Promise<Assessment>[] {
  const { manifest } = engine;
  const results = engine.score(texts);
  return texts.map(async (_, index): Promise<Assessment> => {
    const scored = (await results)[index];
    const model = manifest.version;
    if (!scored) {
      const answers = { category: null, urgent: false, sensitive: true };
      return { score: 0, scores: {}, ...answers, unchecked: "length", model };
    }
    const { score, scores } = scored;
    const { flagged, urgent } = verdictFor(scored, manifest, strictness);
    const category = flagged ? highest(manifest.categories, scores) : null;
    const sensitive = CATEGORY_IDS.some(
      (kind) => CATEGORIES[kind].sensitive && scores[kind] >= SENSITIVE_SCORE,
    );
    return { score, scores, category, urgent, sensitive, unchecked: null, model };
  });
}
