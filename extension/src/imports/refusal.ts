import EXPORTS from "../../../core/feedveil/contract/exports.json";

export type RefusalCode = keyof typeof EXPORTS.refusals;

/** A file that cannot be read. Its message names the cause and what to do, and is ready to show. */
export class Refusal extends Error {
  override name = "Refusal";

  constructor(
    readonly code: RefusalCode,
    file: string,
  ) {
    super(EXPORTS.refusals[code].replace("{file}", () => file));
  }
}
