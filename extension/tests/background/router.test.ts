import { beforeEach, expect, test } from "vitest";
import { fakeBrowser } from "wxt/testing/fake-browser";
import { giveEachTestAFreshProfile } from "../fresh-profile";

const id = fakeBrowser.runtime.id;
const OWN_PAGE = { id, url: fakeBrowser.runtime.getURL("/app.html") };
const CONTENT_SCRIPT = { id, url: `https://x.com/#${OWN_PAGE.url}` };
const REFUSED = { error: "That request is not allowed." };

let ask: (name: string, sender: object) => Promise<unknown>;
giveEachTestAFreshProfile();
beforeEach(async () => {
  const { answer, serve } = await import("../../src/background/router");
  serve("content-scripts", { judge: () => "verdict" });
  serve("own-pages", { health: () => "well" });
  serve("own-pages-unlocked", { entries: () => "log" });
  ask = (name, sender) => answer({ name }, sender);
});

test("a content script gets verdicts and nothing else", async () => {
  expect(await ask("judge", CONTENT_SCRIPT)).toEqual({ value: "verdict" });
  for (const name of ["health", "entries", "constructor"]) {
    expect(await ask(name, CONTENT_SCRIPT)).toEqual(REFUSED);
  }
});

test("another extension gets nothing", async () => {
  expect(await ask("judge", { ...OWN_PAGE, id: "another" })).toEqual(REFUSED);
});

test("our own pages get the log only while it is unlocked", async () => {
  const pin = await import("../../src/record/pin");
  expect(await ask("entries", OWN_PAGE)).toEqual({ value: "log" });
  await pin.setPin("2468");
  await pin.lock();
  expect(await ask("entries", OWN_PAGE)).toEqual({ error: "Locked. Enter your PIN first." });
  expect(await ask("health", OWN_PAGE)).toEqual({ value: "well" });
});
