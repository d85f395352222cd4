import { useEffect } from "preact/hooks";
import { revision } from "../../sharing/change-signal";
import { namesOf } from "../../sharing/level-wording";
import { askFamily, type PairingView } from "../../sharing/requests";
import { livePairing } from "../../sharing/state";
import { Problem } from "../controls";
import { useLoaded } from "../hooks";
import { Approvals } from "./Approvals";
import { Connection, Trouble } from "./Connection";
import { EndedPairing } from "./EndedPairing";
import { useFreshList } from "./fresh-list";
import { Pair } from "./Pair";
import { SentList } from "./SentList";
import { SharingChoices } from "./SharingChoices";
import { Updates } from "./Updates";
import "./family.css";

const loadFamily = () => askFamily("family");

export function FamilyPage() {
  const { value: family, error, reload } = useLoaded(loadFamily);
  useEffect(() => revision.watch(reload), [reload]);
  useFreshList();
  if (!family) return <Problem error={error} />;

  const live = livePairing(family);
  const ended = family.pairings.filter((pairing) => pairing !== live).toReversed();
  const itemsOf = ({ deviceId }: PairingView) =>
    family.items.filter((item) => item.deviceId === deviceId);
  return (
    <>
      <div class="stack intro">
        <h1>Family</h1>
        <p>
          {live
            ? `You decide what goes to ${namesOf(live.audience)}. You can change it or stop at any time.`
            : "You don't have to deal with it alone. If you want to, pair this browser with an adult you trust, and choose what they see. Until then, nothing is shared."}
        </p>
      </div>
      {family.pairings.map((pairing) => (
        <News key={pairing.deviceId} pairing={pairing} />
      ))}
      {live ? (
        <>
          <Trouble pairing={live} />
          <Approvals items={itemsOf(live)} />
          <SharingChoices pairing={live} />
          <section class="card">
            <h2>Everything that was sent</h2>
            <SentList items={itemsOf(live)} isLive />
          </section>
          <Connection pairing={live} />
        </>
      ) : (
        <Pair />
      )}
      {ended.map((pairing) => (
        <EndedPairing key={pairing.deviceId} pairing={pairing} items={itemsOf(pairing)} />
      ))}
      <Updates source={family.source} installed={family.installed} />
    </>
  );
}

function News({ pairing: { news, deviceId } }: { pairing: PairingView }) {
  return news ? (
    <div class="notice warm row" role="alert">
      <b class="grow">{news}</b>
      <button type="button" onClick={() => askFamily("dismissNews", { deviceId })}>
        Got it
      </button>
    </div>
  ) : null;
}
