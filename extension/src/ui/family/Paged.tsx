import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";

const PAGE_SIZE = 20;

export function Paged<Row>({
  rows,
  children,
}: {
  rows: Row[];
  children(row: Row): ComponentChild;
}) {
  const [limit, setLimit] = useState(PAGE_SIZE);
  return (
    <>
      <ul class="plain divided shared">{rows.slice(0, limit).map(children)}</ul>
      {rows.length > limit && (
        <button type="button" onClick={() => setLimit(limit * 2)}>
          Show older ones
        </button>
      )}
    </>
  );
}
