import { expect, test } from "vitest";
import { channelFor } from "../../src/sharing/protocol/handshake";
import { hex } from "../../src/sharing/protocol/hex";
import { readAddress, readFollowLink, readPairingLink } from "../../src/sharing/protocol/links";

const CODE = "7Q2M-K9XD-4TBV-0HZC-R6WN-E3JA-P8GF";
const ADDRESS = "http://192.168.1.20:8470";
const LINK = `${ADDRESS}/pair#${CODE}`;

test.each([
  LINK,
  `  ${LINK}\n`,
  `Here it is: <${LINK}>. Love, Mum`,
  LINK.toLowerCase(),
  LINK.replace("0HZC", "OHZC"),
  LINK.replaceAll("-", "–"),
  LINK.replaceAll("-", "%20"),
  LINK.replaceAll("-", " "),
  LINK.replace("http://", ""),
])("%j is the same link", (text) => {
  expect(readPairingLink(text)).toEqual({ address: ADDRESS, code: CODE.replaceAll("-", "") });
});

test.each([
  [`${ADDRESS}/pair`, "cut short"],
  [LINK.slice(0, -1), "This one has 27"],
  [LINK.replace("7Q", "UQ"), "never has “U”"],
  [`${ADDRESS}/follow#${"a".repeat(43)}`, "for model updates"],
  [`file:///pair#${CODE}`, "not an address"],
  [`#${CODE}`, "not an address"],
])("%j is refused", (text, reason) => {
  expect(() => readPairingLink(text)).toThrow(reason);
});

test.each([
  ["192.168.1.20", ADDRESS],
  [" 192.168.1.20:8470/ ", ADDRESS],
  ["Laptop.local:80", "http://laptop.local"],
  ["[::1]", "http://[::1]:8470"],
  ["https://school.example/children/1", "https://school.example"],
  [LINK, ADDRESS],
])("the address %j is %j", (text, address) => {
  expect(readAddress(text)).toBe(address);
});

test("a follow link names its key, and a bare address does not", () => {
  const thumbprint = "aB_-".repeat(11);
  const link = `${ADDRESS}/follow#${thumbprint}`;
  expect(readFollowLink(link)).toEqual({ address: ADDRESS, thumbprint });
  expect(readFollowLink(ADDRESS)).toEqual({ address: ADDRESS, thumbprint: null });
});

test("a code gives the id and the key in docs/api.md", async () => {
  const { id, key } = await channelFor(readPairingLink(LINK));
  expect(id).toBe("a13f2443308c849757a76be9d0b3a489");
  expect(hex(key)).toBe("3f3868822c8554f27430937adb68d9f7a4cbb18e8c35acd4d9b85a000d01eb29");
});
