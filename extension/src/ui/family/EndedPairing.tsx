import { namesOf } from "../../sharing/level-wording";
import { askFamily, type PairingView } from "../../sharing/requests";
import type { Item } from "../../sharing/state";
import { ConfirmButton, Problem } from "../controls";
import { useAttempt } from "../hooks";
import { dayAndTime } from "../words";
import { NewAddress, Trouble } from "./Connection";
import { SentList } from "./SentList";

export function EndedPairing({ pairing, items }: { pairing: PairingView; items: Item[] }) {
  const { deviceId, audience, endedBy, isEndConfirmed, trouble, lastContact } = pairing;
  const { error, attempt } = useAttempt();
  return (
    <section class="card">
      <h2>Sent earlier to {namesOf(audience)}</h2>
      <p>
        {endedBy === "child" ? "You" : "An adult"} ended this pairing.{" "}
        {isEndConfirmed
          ? `This list is as of ${dayAndTime(lastContact)}, when their server was last asked.`
          : "They will be told as soon as their server answers."}
      </p>
      <SentList items={items} />
      <Trouble pairing={pairing} />
      {trouble && <NewAddress deviceId={deviceId} />}
      <Problem error={error} />
      <div class="row">
        <button
          type="button"
          onClick={() => attempt(() => askFamily("checkPairing", { deviceId }))}
        >
          Check their server
        </button>
        <ConfirmButton
          label="Forget this pairing"
          question="Forget this pairing?"
          consequence="This erases the list from this device, and Feedveil never contacts their server again. They keep what they have. You will no longer be able to withdraw it, and a withdrawal that is still waiting will not arrive."
          answer="Forget it"
          onConfirm={() => attempt(() => askFamily("forgetPairing", { deviceId }))}
        />
      </div>
    </section>
  );
}
