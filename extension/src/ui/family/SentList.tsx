import { askFamily } from "../../sharing/requests";
import { type Item, isShared, type Status } from "../../sharing/state";
import { ConfirmButton, Problem } from "../controls";
import { useAttempt } from "../hooks";
import { WITHDRAWAL_LIMITS } from "./family-wording";
import { Paged } from "./Paged";
import { SendButton } from "./SendButton";
import { type SentRow, sentRows } from "./sent-rows";
import { AlertView, CountView, ReportView } from "./views";

const STATUS_WORDS: Partial<Record<Status, string>> = {
  queued: "Waiting to go",
  sent: "On its way",
  delivered: "Delivered",
  rejected: "Not delivered",
  withdrawing: "Not withdrawn yet: waiting for the server",
  withdrawn: "Withdrawn",
  gone: "No longer in their dashboard",
};

export function SentList({ items, isLive = false }: { items: Item[]; isLive?: boolean }) {
  const { error, attempt } = useAttempt();
  const withdraw = (some: Item[]) =>
    attempt(() => askFamily("takeBack", { ids: some.map(({ id }) => id) }));
  const rows = sentRows(items);
  if (rows.length === 0) {
    return (
      <p>
        No post, count or alert has been sent. Posts are sent from <a href="#record">your record</a>
        .
      </p>
    );
  }
  const shared = items.filter(isShared);
  return (
    <>
      <Problem error={error} />
      <Paged rows={rows}>
        {(row) => (
          <Row key={row.key} row={row} canResend={isLive} onWithdraw={() => withdraw(row.items)} />
        )}
      </Paged>
      {shared.length > 1 && (
        <div class="row">
          <ConfirmButton
            label="Withdraw everything"
            question="Withdraw everything?"
            consequence={`This erases all of it from their server, with any notes on it. ${WITHDRAWAL_LIMITS}`}
            answer="Withdraw it all"
            onConfirm={() => withdraw(items.filter(({ status }) => status !== "held"))}
          />
        </div>
      )}
    </>
  );
}

function Row({
  row: { items, status },
  canResend,
  onWithdraw,
}: {
  row: SentRow;
  canResend: boolean;
  onWithdraw(): void;
}) {
  const [item] = items;
  return (
    <li class="field">
      {item.kind === "report" && <ReportView report={item.report} />}
      {item.kind === "alert" && <AlertView seenAt={item.seenAt} />}
      {item.kind === "tally" && <CountView day={item.day} count={items.length} />}
      <div class="row">
        <span class={`tag ${status === "delivered" || status === "withdrawn" ? "calm" : "warm"}`}>
          {STATUS_WORDS[status]}
        </span>
        <span class="grow soft">{item.reason}</span>
        {canResend && item.kind === "report" && ["gone", "rejected"].includes(status) && (
          <SendButton entryId={item.entryId} />
        )}
        {isShared(item) && (
          <ConfirmButton
            label="Withdraw"
            question="Withdraw this?"
            consequence={`This erases it from their server, with any notes on it. ${WITHDRAWAL_LIMITS}`}
            answer="Withdraw it"
            onConfirm={onWithdraw}
          />
        )}
      </div>
    </li>
  );
}
