/** The slow parts of an import: from files to questions or drafts, and from those to the review. */

import { conversationsOf } from "../../imports/conversations";
import { chatOf, typedDraft } from "../../imports/pictures/drafts";
import { isPicture, readPictures } from "../../imports/pictures/read-pictures";
import { type ChatExport, readExport } from "../../imports/read-export";
import { Refusal } from "../../imports/refusal";
import { assessChats, type Model } from "../../imports/scoring";
import { type Chat, carriedOver, withoutKnown } from "../../imports/selection";
import { currentFlow, type Flow, type Watch, work } from "./flow";

export type LoadModel = () => Promise<Model>;

export function takeFiles(given: File[]): Promise<void> {
  const files = given.filter(({ name }) => !name.startsWith("."));
  if (files.length === 0) return Promise.resolve();
  if (files.every(isPicture)) {
    return work("Reading the screenshots…", async (watch) => {
      const { drafts, problems } = await readPictures(files, watch);
      return drafts.length ? { ...started("correct"), drafts, problems } : { problems };
    });
  }
  // Pictures among a folder's files are the chat's own media. Chosen beside it, they may not be.
  const isMixed = files.some((file) => isPicture(file) && !file.webkitRelativePath);
  const problems = isMixed ? ["The pictures were not read. Add any screenshots after this."] : [];
  return work("Reading the export…", async (watch) => ({
    ...asking(await readExport(files, watch)),
    problems,
  }));
}

/** Several messages copied from WhatsApp come with their senders and times, like an export. */
export function takePasted(text: string, loadModel: LoadModel): Promise<void> {
  return work("Checking…", async (watch) => {
    try {
      return asking(await readExport([new File([text], "Pasted messages.txt")], watch));
    } catch (failure) {
      if (!(failure instanceof Refusal)) throw failure;
      const next = { ...started("review"), app: "", drafts: [await typedDraft(text)] };
      return { ...next, ...(await reviewed({ ...currentFlow(), ...next }, loadModel, watch)) };
    }
  });
}

export function check(loadModel: LoadModel): Promise<void> {
  return work("Checking the messages…", (watch) => reviewed(currentFlow(), loadModel, watch));
}

function started(step: Flow["step"]) {
  return { step, found: null, drafts: [], earlier: currentFlow().chats };
}

function asking(found: ChatExport): Partial<Flow> {
  const answers = {
    me: found.me.length ? found.me : null,
    chats: found.chats.map(({ id }) => id),
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
  return { ...started("questions"), found: { export: found, answers } };
}

async function reviewed(flow: Flow, loadModel: LoadModel, watch: Watch): Promise<Partial<Flow>> {
  const model = await loadModel();
  const added = withoutKnown(chatsIn(flow), flow.earlier);
  await assessChats(added, model, watch);
  const chats = [...flow.earlier, ...added];
  const choices = carriedOver(flow.choices, flow.chats, chats);
  const me = flow.found?.export.people.find(({ key }) => flow.found?.answers.me?.includes(key));
  const preface = { ...flow.preface, about: flow.preface.about || (me?.name ?? "") };
  return { step: "review", chats, choices, preface };
}

function chatsIn({ found, drafts, app, keepsPictures }: Flow): Chat[] {
  if (!found) return drafts.map((draft) => chatOf(draft, app, keepsPictures));
  const { answers } = found;
  return conversationsOf(found.export, { ...answers, me: answers.me ?? [] }).map(
    ({ messages, mine }) =>
      messages.map((message, index) => ({ message, isMine: !!mine[index], assessment: null })),
  );
}
