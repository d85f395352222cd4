import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";

export function Switch(props: {
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}) {
  return (
    <label class="switch">
      <span>{props.children}</span>
      <input
        type="checkbox"
        role="switch"
        aria-checked={props.checked}
        checked={props.checked}
        disabled={props.disabled}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

export function Segments<Value extends string>(props: {
  legend: string;
  options: Record<Value, { label: string }>;
  value: Value;
  onChange(value: NoInfer<Value>): void;
}) {
  const group = useId();
  return (
    <fieldset class="segments">
      <legend class="unseen">{props.legend}</legend>
      {(Object.keys(props.options) as Value[]).map((value) => (
        <label key={value}>
          <input
            class="unseen"
            type="radio"
            name={group}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {props.options[value].label}
        </label>
      ))}
    </fieldset>
  );
}

export function Problem({ error }: { error: string | null | undefined }) {
  return error ? (
    <p class="notice alarm" role="alert">
      {error}
    </p>
  ) : null;
}

/** A modal dialog, open for as long as it is rendered. Escape closes it. */
export function Dialog(props: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => void setTimeout(() => opener?.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={props.onClose}>
      <div class="stack">
        <h2 id={titleId}>{props.title}</h2>
        {props.children}
      </div>
    </dialog>
  );
}

/** A button for what cannot be undone: it says what will be lost, and asks first. */
export function ConfirmButton(props: {
  label: string;
  question: string;
  consequence: string;
  answer: string;
  disabled?: boolean;
  onConfirm(): void;
}) {
  const [isAsking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const confirm = () => {
    close();
    props.onConfirm();
  };
  return (
    <>
      <button type="button" disabled={props.disabled} onClick={() => setAsking(true)}>
        {props.label}
      </button>
      {isAsking && (
        <Dialog title={props.question} onClose={close}>
          <p>{props.consequence}</p>
          <div class="row">
            <button type="button" onClick={close}>
              Cancel
            </button>
            <button type="button" class="danger" onClick={confirm}>
              {props.answer}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
