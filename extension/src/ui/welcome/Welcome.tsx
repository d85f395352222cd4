import { askBackground } from "../../platform/app-api";
import { Problem } from "../controls";
import { useLoaded } from "../hooks";
import { SampleFeed } from "./SampleFeed";
import { TryIt } from "./TryIt";

const loadHealth = () => askBackground("health");
const loadSites = () => askBackground("sites");

export function Welcome() {
  const health = useLoaded(loadHealth).value;
  const sites = useLoaded(loadSites).value ?? [];
  return (
    <>
      <div class="stack intro">
        <h1>You don't have to read all that.</h1>
        <p>
          Feedveil covers bullying in your feeds and chats before you see it. There is no account
          and nothing to set up.
        </p>
      </div>
      <Problem error={health?.failure && `You are not protected. ${health.failure}`} />
      <SampleFeed />
      <section class="card calm">
        <h2>Nothing leaves this device</h2>
        <p>
          Posts are checked right here in your browser. Nobody is told what you read, what you type
          or what was covered. If you ever want to share something with an adult you trust, you
          choose what, and a sign shows for as long as sharing is on.
        </p>
      </section>
      <div class="columns">
        <section class="card">
          <h2>What it covers</h2>
          <p>Written posts, comments and messages in English, in this browser.</p>
          <p class="soft">{sites.map((site) => site.name).join(" · ")}</p>
          <p>For any other site, click the Feedveil icon while you are there.</p>
        </section>
        <section class="card">
          <h2>What it can't see</h2>
          <ul>
            <li>Apps on your phone</li>
            <li>Pictures, videos and voice</li>
            <li>Languages other than English</li>
            <li>Grooming: someone acting kind to win your trust and then misuse it</li>
          </ul>
        </section>
      </div>
      <section class="card">
        <h2>It will make mistakes. You're in charge.</h2>
        <ul>
          <li>
            If it covers a joke, choose <b>More</b>, then <b>This is fine</b>. If it misses
            something, right-click the post and choose <b>Cover this</b>. It learns from both.
          </li>
          <li>
            Bullying goes into <a href="#record">your record</a>, so you still have it if it gets
            deleted.
          </li>
          <li>
            Need a break? <kbd>Alt</kbd> + <kbd>Shift</kbd> + <kbd>H</kbd> hides all comments for a
            while.
          </li>
          <li>Pin Feedveil to your toolbar, and its icon will warn you if it stops working.</li>
        </ul>
      </section>
      <TryIt />
    </>
  );
}
