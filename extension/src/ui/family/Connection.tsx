import { useState } from "preact/hooks";
import { readAddress } from "../../sharing/protocol/links";
import { askFamily, type PairingView } from "../../sharing/requests";
import { ConfirmButton, Problem } from "../controls";
import { useAttempt } from "../hooks";
import { dayAndTime } from "../words";
import { keptFor } from "./family-wording";
import { Form, TextField } from "./forms";
import { knock } from "./local-network";

export function Connection({ pairing }: { pairing: PairingView }) {
  const { deviceId, address, lastContact, audience } = pairing;
  const { error, attempt } = useAttempt();
  return (
    <section class="card">
      <h2>Their server</h2>
      <p>
        It is at {new URL(address).host}, and last answered {dayAndTime(lastContact)}.{" "}
        {keptFor(audience)}
      </p>
      <NewAddress deviceId={deviceId} />
      <Problem error={error} />
      <div class="row">
        <ConfirmButton
          label="Unpair"
          question="Stop sharing?"
          consequence="Nothing more will be sent, not even what is waiting to go. They will see that you ended it. What they already have stays, and you can still withdraw it. Feedveil goes on covering bullying."
          answer="Unpair now"
          onConfirm={() => attempt(() => askFamily("unpair", { deviceId }))}
        />
      </div>
    </section>
  );
}

export function Trouble({ pairing: { trouble, address } }: { pairing: PairingView }) {
  if (!trouble) return null;
  const retry = () => knock(address).then(() => askFamily("deliverNow"));
  return (
    <div class="notice warm">
      <Form action="Try now" onSubmit={retry}>
        <p>
          {trouble.problem} Nothing is lost, and Feedveil keeps trying. If something is urgent,{" "}
          <a href="#help">tell someone yourself</a>.
        </p>
      </Form>
    </div>
  );
}

export function NewAddress({ deviceId }: { deviceId: string }) {
  const [typed, setTyped] = useState("");
  const [isMoved, setMoved] = useState(false);
  const move = async () => {
    setMoved(false);
    const address = readAddress(typed);
    await knock(address);
    await askFamily("changeAddress", { deviceId, address });
    setMoved(true);
  };
  return (
    <details>
      <summary>The address has changed</summary>
      <Form action="Use this address" onSubmit={move}>
        <TextField
          label="The new address, from their dashboard"
          example="192.168.1.20:8470"
          value={typed}
          onInput={setTyped}
        />
        <p role="status">
          {isMoved && "That is the same server, so Feedveil uses it from now on."}
        </p>
      </Form>
    </details>
  );
}
