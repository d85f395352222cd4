/** What the bar on a text says, and what its buttons do. */

import { authorKey } from "../../domain/author";
import { CATEGORIES, CATEGORY_IDS, isGrave } from "../../domain/categories";
import type { Cover, CoverReason, Decision } from "../../domain/cover";
import type { Sighting } from "../../domain/sighting";
import { ask, type PostAction } from "../../platform/page-api";
import type { TrackedPost } from "../tracked-post";
import { act } from "./act";
import type { Action, BarPlan, Sequel } from "./bar";

/** A cover that the user asked for must not look like an attack. */
const OWN_CHOICES: Partial<Record<CoverReason, string>> = {
  "muted-person": "Hidden person",
  "muted-word": "Muted word",
  "your-choice": "You covered this",
  "hide-all": "Hidden for now",
};

type Doer = (action: PostAction, done?: string) => Action["run"];

export function barFor(post: TrackedPost, picking: boolean): BarPlan | null {
  const { decision, sent, shown } = post;
  if (!decision || !sent) return null;
  const doer: Doer = (action, done) => () => carryOut(action, post.sent ?? sent, done);
  if (decision.cover) {
    const toggle = () => {
      post.shown = !post.shown;
      post.draw(picking);
    };
    const plan = coverBar(decision.cover, shown, toggle);
    const save = { name: "Save", run: doer("save", "Saved") };
    const { offersHelp } = decision.cover;
    const more = choices(decision, sent, doer);
    return {
      ...plan,
      key: JSON.stringify([plan.key, decision.choice, sent.message.id, more.length]),
      actions: offersHelp ? [...plan.actions, save] : plan.actions,
      more: offersHelp ? more : [...more, save],
    };
  }
  if (picking && (sent.role !== "text" || post.isPicked)) {
    const actions = [
      { name: "Cover this", run: doer("cover") },
      { name: "Save this", run: doer("save", "Saved") },
    ];
    return quietBar("Cover or save", "", "+", actions);
  }
  if (decision.choice !== "fine") return null;
  return quietBar("Marked fine", "Marked fine", "✓", [{ name: "Undo", run: doer("undo") }]);
}

/** Without the buttons that would change something, this serves as a sample too. */
export function coverBar(cover: Cover, shown: boolean, toggle: () => void): BarPlan {
  const { reason, category, urgent, offersHelp, why } = cover;
  const grave = category && isGrave(category) ? CATEGORIES[category].one : null;
  const ownChoice = OWN_CHOICES[reason];
  const covered = reason === "too-long" ? "Covered: not checked" : (ownChoice ?? "Covered");
  const label = grave ? `${urgent ? "Urgent" : "Covered"}: ${grave.toLowerCase()}` : covered;
  const actions: Action[] = [
    { name: shown ? "Cover again" : "Show", run: () => void toggle(), isVital: true },
  ];
  if (offersHelp) {
    actions.push({
      name: "Get help",
      run: () => void ask("openHelp", { category }),
      isVital: true,
    });
  }
  return {
    key: JSON.stringify([cover, shown]),
    description: shown ? "Post shown" : "Post covered by Feedveil",
    label: shown ? (grave ?? "") : label,
    short: grave ?? (shown ? "Shown" : ownChoice ? "Hidden" : "Covered"),
    sign: grave ? "!" : "…",
    tone: grave ? "urgent" : ownChoice ? "quiet" : "plain",
    why,
    actions,
    more: [],
  };
}

function quietBar(short: string, label: string, sign: string, actions: Action[]): BarPlan {
  return { key: short, description: short, label, short, sign, tone: "quiet", actions, more: [] };
}

function choices({ cover, choice }: Decision, sighting: Sighting, doer: Doer): Action[] {
  const reason = cover?.reason;
  const isAboutThisText = reason !== "hide-all" && reason !== "muted-person";
  const mayHide = authorKey(sighting.message.author) !== null && reason !== "muted-person";
  return [
    choice === "cover" && { name: "Undo", run: doer("undo") },
    choice !== "cover" && isAboutThisText && { name: "This is fine", run: doer("fine") },
    mayHide && { name: "Hide this person", run: doer("hide-person", "Person hidden") },
    reason === "bullying" &&
      sighting.role !== "text" && { name: "Change its kind", run: () => kinds(sighting) },
  ].filter((action) => action !== false);
}

function kinds(sighting: Sighting): Sequel {
  const actions = CATEGORY_IDS.map((category) => ({
    name: CATEGORIES[category].one,
    run: async () => void (await act({ action: "correct-kind", sighting, category })),
  }));
  return { text: "What kind of bullying is it?", actions };
}

async function carryOut(action: PostAction, sighting: Sighting, done?: string): Promise<Sequel> {
  const outcome = await act({ action, sighting });
  if (!outcome?.question) return outcome ? done : undefined;
  const yes = async () => void (await act({ action, sighting, sure: true }));
  return {
    text: outcome.question,
    actions: [
      { name: "Yes, I am sure", run: yes },
      { name: "No, leave it", run: () => undefined },
    ],
  };
}
