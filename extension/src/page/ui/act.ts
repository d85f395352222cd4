import { ask, type Outcome, type PageRequests, Refusal } from "../../platform/page-api";
import { flashNotice } from "./notice";

/** Carries out what the user chose. Null, with the reason on screen, when it could not be. */
export async function act(request: Parameters<PageRequests["act"]>[0]): Promise<Outcome | null> {
  try {
    const outcome = await ask("act", request);
    if (outcome.remark) flashNotice(outcome.remark);
    return outcome;
  } catch (error) {
    flashNotice(error instanceof Refusal ? error.message : "That did not work. Please try again.");
    return null;
  }
}
