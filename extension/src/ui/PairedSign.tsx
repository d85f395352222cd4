import { pairedSign } from "../platform/paired-sign";
import { useStored } from "./hooks";

/** Shown on every page while the browser is paired. It cannot be dismissed. */
export function PairedSign() {
  const sign = useStored(pairedSign);
  return sign ? (
    <p class="notice warm" role="status">
      <span aria-hidden="true">⇄ </span>
      {sign} <a href="/app.html#family">See or change this</a>
    </p>
  ) : null;
}
