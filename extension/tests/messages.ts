/** Values of the domain, with only what a test cares about spelt out. */

import { newEntry } from "../src/domain/entry";
import { UNKNOWN_AUTHOR, UNKNOWN_CONVERSATION } from "../src/domain/message";

export const NOBODY = { handle: null, name: null };

export function message({ author = {}, conversation = {}, ...facts } = {}) {
  return {
    text: "some words",
    site: "X",
    author: { ...UNKNOWN_AUTHOR, handle: "sender", name: "A Sender", ...author },
    conversation: { ...UNKNOWN_CONVERSATION, ...conversation },
    id: "1",
    time: null,
    aimed: false,
    origin: "page",
    ...facts,
  };
}

export function sighting(facts = {}, role = "message") {
  return { message: message(facts), role };
}

export function assessment(category = "insult", facts = {}) {
  const score = category ? 0.9 : 0.1;
  const answers = { category, urgent: false, sensitive: false, unchecked: null };
  return { score, scores: { [category ?? "insult"]: score }, ...answers, model: "test", ...facts };
}

export function at(time, precision = "second") {
  return { at: time, precision, stated: false };
}

export function entry(facts = {}) {
  return { ...newEntry(message(), assessment()), ...facts };
}
