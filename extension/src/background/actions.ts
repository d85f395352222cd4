/** What the buttons on a cover, and the context menu, do. */

import type { Assessment } from "../domain/assessment";
import { shownName } from "../domain/author";
import { CATEGORIES, type Category, isGrave } from "../domain/categories";
import { type Correction, keyOf, toCover } from "../domain/corrections";
import { kindsIn } from "../domain/decide";
import { hiddenFinder, personFor } from "../domain/people";
import type { Person } from "../domain/settings";
import type { Sighting } from "../domain/sighting";
import type { Outcome, PostAction } from "../platform/page-api";
import { record } from "../record/adding";
import { addCorrection, undoCorrection } from "../record/correction-store";
import { findEntry } from "../record/entries";
import { isLocked } from "../record/pin";
import { assessSightings, withItsPlace } from "./assessing";
import { choosePrivately } from "./private-windows";
import { correctionsFor, type Source } from "./review";
import { changeSettings, currentSettings } from "./settings-store";

interface Details {
  sure?: boolean;
  category?: Category;
}

type Action = (sighting: Sighting, source: Source, details: Details) => Promise<Outcome>;

export const ACTIONS: Record<PostAction, Action> = {
  async fine(sighting, source, { sure }) {
    const { message } = sighting;
    const before = await correctionsFor(source);
    const earlier = before.about(sighting);
    if (earlier?.choice === "fine" && earlier.key === keyOf(message)) return {};
    const entry = source.isPrivate ? null : await findEntry(sighting);
    const assessment = entry?.assessment ?? (await assessmentOf(sighting));
    const [kind = null] = assessment ? kindsIn(assessment) : [];
    if (kind && isGrave(kind) && !sure) {
      return { question: `${CATEGORIES[kind].why} Are you sure that it is fine?` };
    }
    // Anyone at the computer can press this. Without the PIN it only uncovers one message.
    const locked = await isLocked();
    const isKept = entry !== null && (locked || entry.saved || entry.confirmed);
    await correct(source, {
      key: keyOf(message),
      choice: "fine",
      message,
      category: locked || sighting.role !== "message" ? null : kind,
      entryId: isKept ? null : (entry?.id ?? null),
    });
    if (isKept) {
      return { remark: `It stays in your record, ${locked ? "which is locked" : "as you chose"}.` };
    }
    const after = await correctionsFor(source);
    if (!kind || before.isBanter(message, kind) || !after.isBanter(message, kind)) return {};
    const name = shownName(message.author) ?? "this person";
    return {
      remark: `Feedveil will now leave posts like this from ${name} alone. You can undo that in Settings.`,
    };
  },

  async cover(sighting, source) {
    const message = toCover(sighting);
    const key = keyOf(message);
    await correct(source, { key, choice: "cover", message, category: null, entryId: null });
    return {};
  },

  async undo(sighting, source) {
    const key = (await correctionsFor(source)).about(sighting)?.key;
    if (key === undefined) return {};
    if (source.isPrivate) {
      await choosePrivately(({ corrections }) => ({ corrections: without(corrections, key) }));
    }
    if ((await correctionsFor(source)).about(sighting)) await undoCorrection(key);
    return {};
  },

  async "correct-kind"(sighting, source, { category: statedCategory }) {
    if (!statedCategory) throw new Error("Choose a kind.");
    const { message, role } = sighting;
    const locked = !source.isPrivate && (await isLocked());
    const addition = { message, isCopy: role === "copy", change: {} };
    const [added] =
      source.isPrivate || locked
        ? []
        : await record([{ ...addition, assessment: await assessmentOf(sighting) }]);
    const correction = { key: keyOf(message), message, statedCategory, category: null };
    await correct(source, { ...correction, choice: "cover", entryId: added?.id ?? null });
    return locked ? { remark: "Your record is locked, so its entry is unchanged." } : {};
  },

  async save(sighting, { isPrivate }) {
    if (isPrivate) {
      throw new Error("Feedveil keeps nothing from private windows. Take a screenshot instead.");
    }
    const { message, role } = sighting;
    const assessment = await assessmentOf(sighting);
    await record([{ message, assessment, isCopy: role === "copy", change: { saved: true } }]);
    return {};
  },

  async "hide-person"({ message: { author } }, { site, isPrivate }) {
    const person = personFor(author, site.id);
    if (!person) throw new Error("This page does not say who wrote it.");
    const hide = ({ mutedPeople }: { mutedPeople: Person[] }) =>
      hiddenFinder(mutedPeople, site.id)(author) ? {} : { mutedPeople: [...mutedPeople, person] };
    await (isPrivate ? choosePrivately(hide) : changeSettings(hide));
    return {};
  },
};

/** Null if the model cannot run, which must not stop the user from saving evidence. */
async function assessmentOf(sighting: Sighting): Promise<Assessment | null> {
  try {
    const [pending] = await assessSightings([sighting], (await currentSettings()).strictness);
    return pending ? await withItsPlace(await pending.assessment, sighting.message) : null;
  } catch {
    return null;
  }
}

function correct({ isPrivate }: Source, correction: Correction): Promise<void> {
  if (!isPrivate) return addCorrection(correction);
  return choosePrivately(({ corrections }) => ({
    corrections: [...without(corrections, correction.key), correction],
  }));
}

function without(corrections: Correction[], key: string): Correction[] {
  return corrections.filter((correction) => correction.key !== key);
}
