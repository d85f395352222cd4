import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../controls";
import { useAttempt } from "../hooks";

/** A form whose job may be slow, and may fail. It cannot be sent twice at once. */
export function Form(props: {
  action: string;
  isReady?: boolean;
  onSubmit(): Promise<unknown>;
  onCancel?(): void;
  children?: ComponentChildren;
}) {
  const { error, attempt } = useAttempt();
  const [isBusy, setBusy] = useState(false);
  const submit = async (event: Event) => {
    event.preventDefault();
    if (isBusy) return;
    setBusy(true);
    await attempt(props.onSubmit);
    setBusy(false);
  };
  return (
    <form class="stack" onSubmit={submit}>
      {props.children}
      <Problem error={isBusy ? null : error} />
      <div class="row">
        <button type="submit" class="primary" disabled={props.isReady === false}>
          {props.action}
        </button>
        {props.onCancel && (
          <button type="button" onClick={props.onCancel}>
            Cancel
          </button>
        )}
        <span class="soft" role="status">
          {isBusy && "One moment…"}
        </span>
      </div>
    </form>
  );
}

export function TextField(props: {
  label: string;
  value: string;
  example?: string;
  maxLength?: number;
  onInput(value: string): void;
}) {
  return (
    <label class="field">
      {props.label}
      <input
        required
        autoComplete="off"
        spellcheck={false}
        placeholder={props.example}
        maxLength={props.maxLength}
        value={props.value}
        onInput={(event) => props.onInput(event.currentTarget.value)}
      />
    </label>
  );
}
