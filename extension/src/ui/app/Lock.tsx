import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { browser } from "wxt/browser";
import { askBackground } from "../../platform/app-api";
import { ConfirmButton, Problem } from "../controls";
import { useAttempt, useLoaded } from "../hooks";
import { dayAndTime } from "../words";

const USE_EVENTS = ["pointerdown", "keydown"];
const ERASURE_NOTICE_DAYS = 30;

const loadLockState = () => askBackground("lockState");

/** Shows its children only while there is no PIN, or it has been entered and the page is in use. */
export function Lock({ children }: { children: ComponentChildren }) {
  const { value: state, error, reload } = useLoaded(loadLockState);
  const openFor = state?.hasPin ? state.openUntil - Date.now() : null;

  useEffect(() => {
    // Locking or unlocking in one tab does so in all.
    browser.storage.session.onChanged.addListener(reload);
    document.addEventListener("visibilitychange", reload);
    return () => {
      browser.storage.session.onChanged.removeListener(reload);
      document.removeEventListener("visibilitychange", reload);
    };
  }, [reload]);
  useEffect(() => {
    if (openFor === null || openFor <= 0) return;
    const timer = setTimeout(reload, openFor);
    const stayUnlocked = () => askBackground("stayUnlocked").catch(reload);
    for (const type of USE_EVENTS) addEventListener(type, stayUnlocked);
    return () => {
      clearTimeout(timer);
      for (const type of USE_EVENTS) removeEventListener(type, stayUnlocked);
    };
  }, [openFor, reload]);

  if (!state) return <Problem error={error} />;
  if (openFor !== null && openFor <= 0) return <PinPrompt onOpened={reload} />;
  return (
    <>
      {state.hasPin && (
        <div class="row lock">
          <button type="button" onClick={() => askBackground("lock")}>
            Lock now
          </button>
        </div>
      )}
      <Erasure at={state.erasedAt} />
      {children}
    </>
  );
}

/** It cannot be dismissed, because whoever erased the record may not be its owner. */
function Erasure({ at }: { at: number | null }) {
  if (at === null || Date.now() - at > ERASURE_NOTICE_DAYS * 24 * 60 * 60_000) return null;
  return (
    <p class="notice warm">
      Your record was erased on {dayAndTime(at)}, with “I forgot my PIN”. Posts that are still on
      the sites are recorded again when you next see them.
    </p>
  );
}

function PinPrompt({ onOpened }: { onOpened(): void }) {
  const [pin, setPin] = useState("");
  const { error, attempt } = useAttempt();
  const unlock = (event: Event) => {
    event.preventDefault();
    setPin("");
    void attempt(() => askBackground("unlock", { pin }).then(onOpened));
  };
  return (
    <div class="card narrow">
      <h1>Enter your PIN</h1>
      <form class="row" onSubmit={unlock}>
        <PinInput label="PIN" value={pin} onInput={setPin} />
        <button type="submit" class="primary">
          Unlock
        </button>
      </form>
      <Problem error={error} />
      <div class="row">
        <ConfirmButton
          label="I forgot my PIN"
          question="Erase everything that the PIN protects?"
          consequence="There is no way to get a PIN back. This erases your whole record, saved posts too, your lists of words and people, and your corrections."
          answer="Erase and remove the PIN"
          onConfirm={() => attempt(() => askBackground("forgetPin").then(onOpened))}
        />
      </div>
    </div>
  );
}

export function PinInput(props: { label: string; value: string; onInput(pin: string): void }) {
  return (
    <input
      class="grow"
      type="password"
      inputMode="numeric"
      autoComplete="off"
      required
      aria-label={props.label}
      placeholder={props.label}
      value={props.value}
      onInput={(event) => props.onInput(event.currentTarget.value)}
    />
  );
}
