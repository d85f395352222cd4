import { useState } from "preact/hooks";
import { askBackground } from "../../platform/app-api";
import { PinInput } from "../app/Lock";
import { Problem } from "../controls";
import { useAttempt, useLoaded } from "../hooks";

const loadLockState = () => askBackground("lockState");

export function PinSettings() {
  const { value: state, reload } = useLoaded(loadLockState);
  const [pin, setPin] = useState("");
  const [again, setAgain] = useState("");
  const { error, attempt } = useAttempt();
  const save = (event: Event) => {
    event.preventDefault();
    void attempt(async () => {
      if (pin !== again) throw new Error("The two PINs are not the same.");
      await askBackground("setPin", { pin });
      setPin("");
      setAgain("");
      await reload();
    });
  };
  return (
    <section class="card">
      <h2>PIN</h2>
      <p class="soft">
        On a shared computer, a PIN of 4 to 12 digits keeps others out of your record and these
        settings. It locks when you close this tab. If you forget it, the only way back in is to
        erase your record.
      </p>
      {state?.hasPin ? (
        <div class="row">
          <span class="grow" role="status">
            Your PIN is set.
          </span>
          <button
            type="button"
            onClick={() => attempt(() => askBackground("removePin").then(reload))}
          >
            Remove the PIN
          </button>
        </div>
      ) : (
        <form class="row" onSubmit={save}>
          <PinInput label="New PIN" value={pin} onInput={setPin} />
          <PinInput label="The same PIN again" value={again} onInput={setAgain} />
          <button type="submit">Set PIN</button>
        </form>
      )}
      <Problem error={error} />
    </section>
  );
}
