/** The child's two choices, as offered at pairing and afterwards. */

import { useId } from "preact/hooks";
import { LEVEL_WORDS } from "../../sharing/level-wording";
import { LEVELS, type Level } from "../../sharing/protocol/messages";
import { Switch } from "../controls";

export function LevelPicker(props: { value: Level | null; onChange(level: Level): void }) {
  const group = useId();
  return (
    <fieldset class="levels">
      <legend>What do you want to share?</legend>
      {LEVELS.map((level) => (
        <label key={level}>
          <input
            type="radio"
            name={group}
            checked={level === props.value}
            onChange={() => props.onChange(level)}
          />
          <b>{LEVEL_WORDS[level].name}</b>
          <span class="soft">{LEVEL_WORDS[level].meaning}</span>
        </label>
      ))}
    </fieldset>
  );
}

export function TrainingConsent(props: { value: boolean; onChange(isAllowed: boolean): void }) {
  return (
    <Switch checked={props.value} onChange={props.onChange}>
      Let them use the posts I share to train a better model
      <br />
      <span class="soft">
        They could then export the words of those posts for training. Switching this off later
        cannot reach an export already made.
      </span>
    </Switch>
  );
}
