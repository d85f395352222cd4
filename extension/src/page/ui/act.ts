import { ask, type Post, type PostAction, Refusal } from "../../platform/page-api";
import { flashNotice } from "./notice";

/** Carries out what the user chose. False, with the reason on screen, when it could not be. */
export async function act(action: PostAction, post: Post): Promise<boolean> {
  try {
    await ask("act", { action, post });
    return true;
  } catch (error) {
    flashNotice(error instanceof Refusal ? error.message : "That did not work. Please try again.");
    return false;
  }
}
