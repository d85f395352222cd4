/**
 * Where the user is in an import. It lives in this module's memory and nowhere else: it outlasts a
 * visit to Get help or the lock, and is gone when the tab closes.
 */

import { useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "../../domain/errors";
import { NO_PREFACE, type Preface } from "../../evidence/exhibit";
import type { Draft } from "../../imports/pictures/drafts";
import type { ChatExport } from "../../imports/read-export";
import { type Chat, type Choices, NO_CHOICES } from "../../imports/selection";

export interface Answers {
  /** Null until she has said. Empty if she wrote nothing in these chats. */
  me: string[] | null;
  chats: string[];
  dateOrder?: ChatExport["dateOrders"][number]["order"];
  timeZone: string;
}

export interface Flow {
  step: "choose" | "questions" | "correct" | "review" | "finish";
  work: { label: string; share: number | null; cancel(): void } | null;
  problems: string[];
  /** The app that she chose to read about, or named for her screenshots. */
  app: string;
  /** What was last given, as an export or as drafts. */
  found: { export: ChatExport; answers: Answers } | null;
  drafts: Draft[];
  keepsPictures: boolean;
  /** What was under review before that, so that changing an answer replaces only the rest. */
  earlier: Chat[];
  chats: Chat[];
  choices: Choices;
  preface: Preface;
  /** What became of the last import. */
  outcome: string | null;
}

const FRESH: Flow = {
  step: "choose",
  work: null,
  problems: [],
  app: "",
  found: null,
  drafts: [],
  keepsPictures: true,
  earlier: [],
  chats: [],
  choices: NO_CHOICES,
  preface: NO_PREFACE,
  outcome: null,
};

let flow = FRESH;
const watchers = new Set<(flow: Flow) => void>();

export const currentFlow = () => flow;

export function update(change: Partial<Flow>): void {
  flow = { ...flow, ...change };
  for (const watcher of watchers) watcher(flow);
}

export function goTo(step: Flow["step"]): void {
  update({ step, problems: [], outcome: null });
}

export function forget(outcome: string | null = null): void {
  flow.work?.cancel();
  update({ ...FRESH, outcome });
}

export function useFlow(): Flow {
  const [, setSeen] = useState(flow);
  useLayoutEffect(() => {
    watchers.add(setSeen);
    return () => void watchers.delete(setSeen);
  }, []);
  return flow;
}

export interface Watch {
  signal: AbortSignal;
  onProgress(share: number): void;
}

/** Shows a progress bar while a job runs. Cancelling, or a failure, leaves all as it was. */
export async function work(label: string, job: (watch: Watch) => Promise<Partial<Flow>>) {
  flow.work?.cancel();
  const control = new AbortController();
  const { signal } = control;
  const cancel = () => {
    control.abort();
    update({ work: null });
  };
  const unlessCancelled = (change: Partial<Flow>) => void (signal.aborted || update(change));
  const onProgress = (share: number) => unlessCancelled({ work: { label, share, cancel } });
  update({ work: { label, share: null, cancel }, problems: [], outcome: null });
  try {
    unlessCancelled({ ...(await job({ signal, onProgress })), work: null });
  } catch (failure) {
    unlessCancelled({ problems: [messageOf(failure)], work: null });
  }
}
