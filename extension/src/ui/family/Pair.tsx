/** Pairing takes two steps: learn who is asking, then choose what they see. */

import { useState } from "preact/hooks";
import { askForDataConsent } from "../../sharing/data-consent";
import { namesOf } from "../../sharing/level-wording";
import {
  type PairingLink,
  readAddress,
  readCode,
  readPairingLink,
} from "../../sharing/protocol/links";
import type { Audience, Level } from "../../sharing/protocol/messages";
import { askFamily } from "../../sharing/requests";
import { LevelPicker, TrainingConsent } from "./choices";
import { keptFor } from "./family-wording";
import { Form, TextField } from "./forms";
import { knock } from "./local-network";
import { Preview } from "./Preview";

interface Invitation {
  link: PairingLink;
  audience: Audience;
}

export function Pair() {
  const [invitation, setInvitation] = useState<Invitation | null>(null);
  return invitation ? (
    <Decide {...invitation} onCancel={() => setInvitation(null)} />
  ) : (
    <EnterLink onFound={setInvitation} />
  );
}

function EnterLink({ onFound }: { onFound(invitation: Invitation): void }) {
  const [isTyping, setTyping] = useState(false);
  const [pasted, setPasted] = useState("");
  const [address, setAddress] = useState("");
  const [code, setCode] = useState("");
  const lookUp = async () => {
    const link = isTyping
      ? { address: readAddress(address), code: readCode(code) }
      : readPairingLink(pasted);
    await knock(link.address);
    onFound({ link, audience: await askFamily("lookUpPairing", { link }) });
  };
  return (
    <section class="card">
      <h2>Pair with an adult you trust</h2>
      <p>
        They make a link in their Feedveil dashboard. Next you will see who is asking, and you can
        still say no. Only use a link from someone you know in real life.
      </p>
      <Form action="Continue" onSubmit={lookUp}>
        {isTyping ? (
          <div class="columns">
            <TextField
              label="Address"
              example="192.168.1.20:8470"
              value={address}
              onInput={setAddress}
            />
            <TextField label="Code" example="7Q2M-K9XD-…" value={code} onInput={setCode} />
          </div>
        ) : (
          <TextField label="Pairing link" example="http://…" value={pasted} onInput={setPasted} />
        )}
        <label class="row">
          <input type="checkbox" checked={isTyping} onChange={() => setTyping(!isTyping)} />
          Type the code instead
        </label>
      </Form>
    </section>
  );
}

function Decide({ link, audience, onCancel }: Invitation & { onCancel(): void }) {
  const [level, setLevel] = useState<Level | null>(null);
  const [training, setTraining] = useState(false);
  const [deviceName, setDeviceName] = useState(browserName);
  const pair = async () => {
    if (!level) return;
    await askForDataConsent();
    await askFamily("pair", { link, terms: { level, training, deviceName } });
    scrollTo(0, 0);
  };
  return (
    <section class="card">
      <h2 tabIndex={-1} ref={focusOnce}>
        Share with {namesOf(audience)}?
      </h2>
      <p>
        This link is for <b>{audience.child}</b>, from the server at {new URL(link.address).host}.{" "}
        {keptFor(audience)}
      </p>
      <Form action="Pair" isReady={level !== null} onSubmit={pair} onCancel={onCancel}>
        <LevelPicker value={level} onChange={setLevel} />
        {level && <Preview level={level} audience={audience} deviceName={deviceName} />}
        <TrainingConsent value={training} onChange={setTraining} />
        <TextField
          label="A name for this browser"
          maxLength={60}
          value={deviceName}
          onInput={setDeviceName}
        />
        <p class="soft">
          A sign shows for as long as you are paired, and you can unpair at any time. Their server
          can also send this browser better models, which Feedveil tests before it uses them.
        </p>
      </Form>
    </section>
  );
}

/** The button that had the focus is gone, so a keyboard or a screen reader carries on here. */
function focusOnce(heading: HTMLElement | null): void {
  heading?.focus();
}

function browserName(): string {
  const { userAgent } = navigator;
  const browser = userAgent.match(/Firefox|Edg/)?.[0].replace("Edg", "Edge") ?? "Chrome";
  const systems = { Android: "Android", CrOS: "a Chromebook", Mac: "a Mac", Windows: "Windows" };
  const system = Object.entries(systems).find(([mark]) => userAgent.includes(mark));
  return `${browser} on ${system?.[1] ?? "Linux"}`;
}
