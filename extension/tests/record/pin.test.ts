import { beforeEach, expect, test, vi } from "vitest";
import { giveEachTestAFreshProfile } from "../fresh-profile";

let pin: typeof import("../../src/record/pin");
giveEachTestAFreshProfile();
beforeEach(async () => {
  pin = await import("../../src/record/pin");
});

const wait = (minutes) => vi.setSystemTime(Date.now() + minutes * 60_000);

test("it locks after ten minutes without use", async () => {
  await pin.setPin("2468");
  for (const minutes of [9, 9]) {
    wait(minutes);
    await pin.stayUnlocked();
  }
  wait(9);
  await pin.requireUnlocked();
  wait(2);
  await expect(pin.requireUnlocked()).rejects.toThrow("Locked");
});

test("the click that locks does not count as use", async () => {
  await pin.setPin("2468");
  await Promise.all([pin.stayUnlocked(), pin.lock()]);
  await expect(pin.requireUnlocked()).rejects.toThrow("Locked");
});

test("guessing is slowed, even when the guesses come all at once", async () => {
  await pin.setPin("2468");
  await pin.lock();
  const guesses = ["0000", "1111", "2222", "3333", "4444", "2468"];
  const answers = await Promise.allSettled(guesses.map((guess) => pin.unlock(guess)));
  expect(answers.at(-1).reason.message).toMatch("Too many wrong tries");
  wait(1);
  await pin.unlock("2468");
  await pin.requireUnlocked();
});

test.each(["", "123", "abcd", "1234567890123"])("%j is not a PIN", async (bad) => {
  await expect(pin.setPin(bad)).rejects.toThrow("4 to 12 digits");
});
