import { ask, type PostAction, Refusal } from "../../platform/page-api";
import { type Post, sightingOf } from "../post-shim";
import { flashNotice } from "./notice";

/** Carries out what the user chose. False, with the reason on screen, when it could not be. */
export async function act(action: PostAction, post: Post): Promise<boolean> {
  try {
    await ask("act", { action, sighting: sightingOf(post), sure: true });
    return true;
  } catch (error) {
    flashNotice(error instanceof Refusal ? error.message : "That did not work. Please try again.");
    return false;
  }
}
