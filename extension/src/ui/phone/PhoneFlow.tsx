/** From a phone's chats to chosen messages. It uses no extension API, as the static site is this too. */

import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { type Chosen, chosenIn } from "../../imports/selection";
import { Problem } from "../controls";
import { ChooseFiles } from "./ChooseFiles";
import { Corrections } from "./Corrections";
import { Finish } from "./Finish";
import { type Flow, useFlow } from "./flow";
import { check, type LoadModel, takeFiles } from "./jobs";
import { Questions } from "./Questions";
import { Review } from "./Review";
import "./phone.css";

export function PhoneFlow(props: {
  loadModel: LoadModel;
  /** The heading of the first step. */
  children: ComponentChildren;
  /** More to do with the chosen messages than to report them. */
  Keep: ComponentType<{ chosen: Chosen[] }>;
  finishLabel: string;
}) {
  const flow = useFlow();
  const { step, work, chats, choices } = flow;
  const chosen = useMemo(() => chosenIn(chats, choices), [chats, choices]);
  const top = useRef<HTMLDivElement>(null);
  const shown = useRef<unknown>(step);
  const showing = work ? "work" : step;
  useEffect(() => {
    if (shown.current === showing) return;
    shown.current = showing;
    top.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [showing]);
  useDropped(showing === "choose");
  useLeavingGuard(flow.drafts.some(({ picture }) => picture) || choices.marks.size > 0);

  const onCheck = () => check(props.loadModel);
  return (
    <div class="stack phone" ref={top} tabIndex={-1}>
      {flow.problems.map((problem) => (
        <Problem key={problem} error={problem} />
      ))}
      {work && <Progress {...work} />}
      {showing === "choose" && (
        <ChooseFiles flow={flow} loadModel={props.loadModel}>
          {props.children}
        </ChooseFiles>
      )}
      {showing === "questions" && flow.found && <Questions found={flow.found} onCheck={onCheck} />}
      {showing === "correct" && <Corrections flow={flow} onCheck={onCheck} />}
      {showing === "review" && <Review flow={flow} chosen={chosen} next={props.finishLabel} />}
      {showing === "finish" && (
        <Finish flow={flow} chosen={chosen}>
          <props.Keep chosen={chosen} />
        </Finish>
      )}
    </div>
  );
}

function Progress({ label, share, cancel }: NonNullable<Flow["work"]>) {
  return (
    <div class="card">
      <h1 id="working">{label}</h1>
      {share === null ? (
        <progress aria-labelledby="working" />
      ) : (
        <progress aria-labelledby="working" value={share} />
      )}
      <p class="soft">This happens on this device. Nothing is being uploaded.</p>
      <div class="row">
        <button type="button" onClick={cancel}>
          Cancel
        </button>
      </div>
    </div>
  );
}

/** A browser would open a dropped file in place of this page, and run an export's scripts. */
function useDropped(isWanted: boolean) {
  useEffect(() => {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type !== "drop" || !isWanted) return;
      const files = [...event.dataTransfer.items].map((item) => {
        const entry = item.webkitGetAsEntry();
        return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
      });
      void Promise.all(files).then((found) => takeFiles(found.flat()));
    };
    addEventListener("dragover", onDrag);
    addEventListener("drop", onDrag);
    return () => {
      removeEventListener("dragover", onDrag);
      removeEventListener("drop", onDrag);
    };
  }, [isWanted]);
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    // As a chosen folder's files have it: a reader knows some files by their folder.
    return [Object.defineProperty(file, "webkitRelativePath", { value: entry.fullPath.slice(1) })];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[][] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return files.flat();
    files.push(...(await Promise.all(some.map(filesIn))));
  }
}

/** Nothing is stored, so a slip of the Back button would lose her corrections. */
function useLeavingGuard(hasWork: boolean) {
  useEffect(() => {
    if (!hasWork) return;
    const ask = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [hasWork]);
}
