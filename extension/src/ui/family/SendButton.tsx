import { useCallback, useEffect, useState } from "preact/hooks";
import { pairedSign } from "../../platform/paired-sign";
import { revision } from "../../sharing/change-signal";
import { namesOf } from "../../sharing/level-wording";
import { askFamily } from "../../sharing/requests";
import { MAX_MESSAGE_LENGTH } from "../../sharing/shared-report";
import { Dialog, Problem } from "../controls";
import { useLoaded, useStored } from "../hooks";
import { Form } from "./forms";
import { useFreshList } from "./fresh-list";
import { ReportView } from "./views";
import "./family.css";

/** Sends one entry of the record, after showing what would go. It appears only while paired. */
export function SendButton({ entryId }: { entryId: string }) {
  const [isOpen, setOpen] = useState(false);
  if (!useStored(pairedSign)) return null;
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Send…
      </button>
      {isOpen && (
        <Dialog title="Send this post" onClose={() => setOpen(false)}>
          <Draft entryId={entryId} onClose={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}

function Draft({ entryId, onClose }: { entryId: string; onClose(): void }) {
  const load = useCallback(() => askFamily("draft", { entryId }), [entryId]);
  const { value: draft, error, reload } = useLoaded(load);
  const [message, setMessage] = useState("");
  useEffect(() => revision.watch(reload), [reload]);
  useFreshList();
  if (!draft) return <Problem error={error} />;
  if (draft.status) {
    return (
      <>
        <p role="status">
          {draft.status === "delivered"
            ? `This is now in the dashboard for ${namesOf(draft.audience)}.`
            : "This has not arrived yet. It goes as soon as their server answers."}{" "}
          You can withdraw it under <a href="#family">Family</a>.
        </p>
        <div class="row">
          <button type="button" onClick={onClose}>
            Close
          </button>
        </div>
      </>
    );
  }
  const send = () => askFamily("send", { entryId, message }).then(reload);
  return (
    <Form action="Send" onSubmit={send} onCancel={onClose}>
      <p>{namesOf(draft.audience)} will see this, and not the note in your record.</p>
      <div class="preview">
        <ReportView report={draft.report} />
      </div>
      <label class="field">
        Add a message, if you like
        <textarea
          rows={2}
          maxLength={MAX_MESSAGE_LENGTH}
          value={message}
          onInput={(event) => setMessage(event.currentTarget.value)}
        />
      </label>
    </Form>
  );
}
