import { useState } from "preact/hooks";
import type { Level } from "../../sharing/protocol/messages";
import { askFamily, type PairingView } from "../../sharing/requests";
import { Problem } from "../controls";
import { useAttempt } from "../hooks";
import { LevelPicker, TrainingConsent } from "./choices";
import { Form } from "./forms";
import { Preview } from "./Preview";

/** A new level is previewed first, so that a stray arrow key never shares more. */
export function SharingChoices({ pairing }: { pairing: PairingView }) {
  const { deviceId, audience, deviceName } = pairing;
  const [picked, setPicked] = useState<Level | null>(null);
  const { error, attempt } = useAttempt();
  const level = picked ?? pairing.level;
  const preview = <Preview level={level} audience={audience} deviceName={deviceName} />;
  return (
    <section class="card">
      <h2>Your choices</h2>
      <LevelPicker value={level} onChange={setPicked} />
      {level === pairing.level ? (
        <details>
          <summary>See what they get</summary>
          {preview}
        </details>
      ) : (
        <Form
          action="Change what I share"
          onSubmit={() => askFamily("chooseLevel", { deviceId, level })}
          onCancel={() => setPicked(null)}
        >
          {preview}
          <p>
            It applies from now on, and they will see that you changed it. Sharing less also stops
            what is still waiting to go. What they already have stays, unless you withdraw it.
          </p>
        </Form>
      )}
      <TrainingConsent
        value={pairing.training}
        onChange={(training) => attempt(() => askFamily("allowTraining", { deviceId, training }))}
      />
      <Problem error={error} />
    </section>
  );
}
