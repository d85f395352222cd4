// What each format gives is checked, in both languages, by tests/core/inputs/test_chats.py.

import { BlobWriter, TextReader, ZipWriter } from "@zip.js/zip.js";
import { expect, test } from "vitest";
import { APPS } from "../../src/imports/apps";
import { conversationsOf } from "../../src/imports/conversations";
import { readExport } from "../../src/imports/read-export";

const line = (number: number) => `01/02/2026, 10:00 - Crane: message ${number}\n`;
const chat = (count: number) => Array.from({ length: count }, (_, n) => line(n)).join("");

async function zipped(files: Record<string, string>): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter(), { useWebWorkers: false, level: 0 });
  for (const [name, text] of Object.entries(files)) await writer.add(name, new TextReader(text));
  return writer.close();
}

test("progress only rises, and ends at 1", async () => {
  const file = new File([await zipped({ "a.txt": chat(3000), "b.txt": chat(10) })], "chats.zip");
  const shares: number[] = [];
  const found = await readExport([file], { onProgress: (share) => shares.push(share) });
  expect(found.chats.map(({ title, count }) => [title, count])).toEqual([
    ["a", 3000],
    ["b", 10],
  ]);
  expect(shares.length).toBeGreaterThan(2);
  expect(shares).toEqual([...shares].sort((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);
});

test("cancelling is not mistaken for a damaged file", async () => {
  const file = new File([await zipped({ "_chat.txt": chat(3000) })], "chat.zip");
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort("cancelled") };
  await expect(readExport([file], options)).rejects.toBe("cancelled");
});

test("the user's answers change the times, and the zone changes no id", async () => {
  const found = await readExport([new File([chat(1)], "chat.txt")]);
  expect(found.dateOrders.map(({ first }) => first)).toEqual(["2026-02-01", "2026-01-02"]);
  expect(() => conversationsOf(found, { me: [], timeZone: "UTC" })).toThrow(/must choose/);
  const [east, west] = ["Asia/Kolkata", "America/St_Johns"].map(
    (timeZone) => conversationsOf(found, { me: [], dateOrder: "mdy", timeZone })[0]?.messages[0],
  );
  expect(east?.time?.at).toBe("2026-01-02T10:00:00+05:30");
  expect(west?.time?.at).toBe("2026-01-02T10:00:00-03:30");
  expect(east?.id).toBe(west?.id);
});

test("every app says how to export from it", () => {
  expect(APPS.filter(({ ways }) => ways[0]?.steps.length).map(({ id }) => id)).toEqual(
    "whatsapp instagram snapchat tiktok messenger discord sms telegram".split(" "),
  );
});
