import fc from "fast-check";
import { expect, test } from "vitest";
import { type Draft, NEW_MESSAGE, withoutOverlaps } from "../../src/imports/pictures/drafts";
import { assessInBatches } from "../../src/imports/scoring";
import { type Chat, chosenIn, type Mark, NO_CHOICES } from "../../src/imports/selection";
import { assessment, message } from "../messages";

const SEEDED = { seed: 14, numRuns: 50 };

/** Each message's text is its place, and the sender "me" is the user. */
function chatOf(senders: string[]): Chat {
  return senders.map((name, place) => ({
    message: {
      ...message(),
      text: `${place}`,
      author: { id: null, handle: null, name, stated: false },
    },
    isMine: name === "me",
    assessment: null,
  }));
}

test("batches part no turn, join no two turns, and skip only her own messages", async () => {
  const senders = fc.array(fc.constantFrom("me", "a", "a", "a", "b"), {
    maxLength: 1500,
    size: "max",
  });
  const property = fc.asyncProperty(senders, async (names) => {
    const chat = chatOf(names);
    const joined = (at: number, same: (other: number) => boolean) =>
      [-7, -1, 1, 7].map((step) =>
        Array.from({ length: Math.abs(step) }, (_, n) => at + (n + 1) * Math.sign(step)).every(
          same,
        ),
      );
    const assess = async (texts: string[], turns: string[]) =>
      texts.map((text, at) => ({
        ...assessment(),
        model: `${text} ${joined(at, (other) => turns[other] === turns[at])}`,
      }));
    await assessInBatches([chat], [assess, assess], () => {});
    expect(chat.map((line) => line.assessment?.model)).toEqual(
      names.map((name, at) =>
        name === "me" ? undefined : `${at} ${joined(at, (other) => names[other] === name)}`,
      ),
    );
  });
  await fc.assert(property, { ...SEEDED, numRuns: 10 });
});

test("chosen messages and their neighbours come out once each, in order", () => {
  const marks = fc.array(fc.constantFrom<Mark>("bullying", "neighbour", "left out"));
  const property = fc.property(marks, (given) => {
    const chat = chatOf(given.map(() => "a"));
    const choices = { ...NO_CHOICES, marks: new Map(chat.map((line, at) => [line, given[at]])) };
    const printed = chosenIn([chat], choices)
      .flatMap(({ message, neighbours }) => [neighbours?.before, message, neighbours?.after])
      .flatMap((messages) => messages ?? []);
    const wanted = given.flatMap((mark, at) => (mark === "left out" ? [] : `${at}`));
    expect(printed.map(({ text }) => text)).toEqual(given.includes("bullying") ? wanted : []);
  });
  fc.assert(property, SEEDED);
});

test.each([
  ["an overlap counts once", ["abcd", "cdef"], ["abcd", "ef"]],
  ["in either order", ["cdef", "abcd"], ["ef", "abcd"]],
  ["two copies of one screen", ["abc", "abc"], ["", "abc"]],
  ["a repeat is not an overlap", ["abkk", "kkcd"], ["abkk", "kkcd"]],
])("screenshots: %s", (_, screens, kept) => {
  const drafts = screens.map((screen) => ({
    title: "Crane",
    messages: [...screen].map((text) => ({ ...NEW_MESSAGE, text })),
  }));
  const left = withoutOverlaps(drafts as Draft[]).map(({ messages }) =>
    messages.flatMap(({ whose, text }) => (whose === "nobody" ? [] : text)).join(""),
  );
  expect(left).toEqual(kept);
});
