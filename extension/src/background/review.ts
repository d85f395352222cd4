/** One batch of posts from a page: score, decide, and log what is flagged. */

import { storage } from "wxt/utils/storage";
import { decider } from "../domain/decide";
import type { Finding } from "../domain/entry";
import { messageOf } from "../domain/errors";
import { postIdentity } from "../domain/people";
import type { Site } from "../platform/app-api";
import type { Cover, Post } from "../platform/page-api";
import { record } from "../record/entries";
import { currentTaste, storedChoices } from "./corrections";
import { wouldChoose } from "./learning/taste";
import { withEngine } from "./model";
import { privateChoices } from "./private-windows";
import { currentSettings } from "./settings-store";

export interface Origin {
  site: Site;
  isPrivate: boolean;
}

export interface Judgement {
  post: Post;
  cover: Cover | null;
  finding: Finding;
}

export const logFailure = storage.defineItem<string>("session:logFailure");

export async function judge(posts: Post[], { site, isPrivate }: Origin): Promise<Judgement[]> {
  const settings = await currentSettings();
  const inPrivate = isPrivate ? await privateChoices.getValue() : privateChoices.fallback;
  return withEngine(async (engine) => {
    const scores = await engine.score(posts.map((post) => post.text));
    // A store that cannot be read must not take the model down with it.
    const choices = await storedChoices().catch(() => null);
    const taste = await currentTaste(engine).catch(() => null);
    const decide = decider({
      settings: { ...settings, mutedPeople: [...settings.mutedPeople, ...inPrivate.mutedPeople] },
      manifest: engine.manifest,
      site: site.id,
      now: Date.now(),
      wouldChoose: (choice, scored) => taste !== null && wouldChoose(taste, choice, scored),
      choiceAbout(post) {
        const identity = postIdentity(post, site.id);
        return inPrivate.posts[identity] ?? choices?.get(identity);
      },
    });
    return posts.map((post, index) => {
      const scored = scores[index] ?? null;
      const cover = decide(post, scored);
      const finding = {
        category: cover?.category ?? null,
        urgent: cover?.urgent ?? false,
        score: scored?.score ?? null,
        modelVersion: engine.manifest.version,
      };
      return { post, cover, finding };
    });
  });
}

/** Never rejects: a full disk is reported in the popup, and must not uncover anything. */
export async function logFlagged(judgements: Judgement[], origin: Origin): Promise<void> {
  if (origin.isPrivate) return;
  try {
    for (const { post, cover, finding } of judgements) {
      if (cover?.reason === "bullying" && !post.maybeMine)
        await record(post, origin.site.name, finding);
    }
  } catch (error) {
    await logFailure.setValue(messageOf(error));
  }
}
