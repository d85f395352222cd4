import { askBackground } from "../../platform/app-api";
import { Problem } from "../controls";
import { useLoaded, useSettings } from "../hooks";
import { SchoolCard, SiteOffers } from "../sites/SiteOffers";
import { useKnownSites } from "../sites/use-sites";
import { SampleFeed } from "./SampleFeed";
import { Tips } from "./Tips";
import { TryIt } from "./TryIt";

const loadHealth = () => askBackground("health");

export function Welcome() {
  const health = useLoaded(loadHealth).value;
  return (
    <>
      <div class="stack intro">
        <h1>You don't have to read all that.</h1>
        <p>
          Feedveil covers bullying in your feeds and chats before you see it. It is already on, and
          there is no account to make.
        </p>
      </div>
      <Problem error={health?.failure && `You are not protected. ${health.failure}`} />
      <SampleFeed />
      <Sites />
      <div class="columns">
        <section class="card calm">
          <h2>Nothing leaves this device</h2>
          <p>
            Posts are checked right here in your browser. Nobody is told what you read, what you
            type or what was covered. If you ever want to share something with an adult you trust,
            you choose what, and a sign shows for as long as sharing is on.
          </p>
        </section>
        <section class="card">
          <h2>What it can't cover</h2>
          <ul>
            <li>
              Apps on your phone, though you can <a href="#phone">add their chats</a> to your record
            </li>
            <li>Notifications that a site pushes to you in the background</li>
            <li>Pictures, videos and voice</li>
            <li>Languages other than English</li>
            <li>Grooming: someone acting kind to win your trust and then misuse it</li>
          </ul>
        </section>
      </div>
      <Tips />
      <TryIt />
    </>
  );
}

function Sites() {
  const sites = useKnownSites();
  const settings = useSettings();
  if (!sites || !settings) return null;
  const builtIn = sites.filter(({ kind }) => kind === "built-in");
  return (
    <>
      <section class="card">
        <h2>Where it works</h2>
        <p class="soft">{builtIn.map(({ name }) => name).join(" · ")}</p>
        <h3>Do you use any of these too?</h3>
        <p>Choose each one that you use in this browser, and allow it when the browser asks.</p>
        <SiteOffers sites={sites.filter(({ kind }) => kind === "offered")} settings={settings} />
        <p class="soft">For any other site, open Feedveil while you are there.</p>
      </section>
      <SchoolCard sites={sites} settings={settings} />
    </>
  );
}
