import type { Strictness } from "../domain/assessment";
import { Segments } from "./controls";
import { changeSettings } from "./hooks";

const LEVELS: Record<Strictness, { label: string; meaning: string }> = {
  relaxed: { label: "Relaxed", meaning: "Covers only the clearest bullying." },
  balanced: { label: "Balanced", meaning: "Covers most bullying, and rarely a joke." },
  strict: { label: "Strict", meaning: "Covers more, including some harmless posts." },
};

export function StrictnessPicker({ value }: { value: Strictness }) {
  return (
    <div class="field">
      <Segments
        legend="How much to cover"
        options={LEVELS}
        value={value}
        onChange={(strictness) => changeSettings({ strictness })}
      />
      <p class="soft">{LEVELS[value].meaning}</p>
    </div>
  );
}
