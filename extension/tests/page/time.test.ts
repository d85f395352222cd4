import { expect, test } from "vitest";
import { Dates } from "../../src/page/read/time";

const SEEN = new Date(2027, 0, 2, 12).getTime();

function read(printed: string, { locale = "en-US", beside = "" } = {}) {
  const dates = new Dates(locale);
  dates.learnFrom(beside);
  const time = dates.timeOf(printed, SEEN);
  return time && [Date.parse(time.at), time.precision];
}

const local = (words: string) => Date.parse(words);

test.each([
  ["2026-12-14T10:15:30.000Z", "2026-12-14T10:15:30Z", "second"],
  ["2026-12-14T10:15:30.140000+0100", "2026-12-14T09:15:30Z", "second"],
  ["1797243330000", "2026-12-14T10:15:30Z", "second"],
  ["10:15, 14/12/2026", "2026-12-14T10:15", "minute"],
  ["12:05 AM, 12/14/2026", "2026-12-14T00:05", "minute"],
  ["9:41 p. m., 30.12.2026", "2026-12-30T21:41", "minute"],
  ["10:15, 2026/12/3", "2026-12-03T10:15", "minute"],
  // The other reading, 1 February, has not come yet.
  ["10:15, 02/01/2027", "2027-01-02T10:15", "minute"],
  ["January 1, 2027 at 3:00 PM", "2027-01-01T15:00", "minute"],
  ["14 Dec 2026", "2026-12-14T00:00", "day"],
  ["2h", "2027-01-02T10:00", "hour"],
  ["3 days ago (edited)", "2026-12-30T12:00", "day"],
])("%s is read", (printed, moment, precision) => {
  expect(read(printed)).toEqual([local(moment), precision]);
});

test.each(["9:41 PM", "Tuesday", "5-26", "il y a 2 h", "10:15, 31/02/2026", "9999999999999 years"])(
  "%s gives no time",
  (printed) => expect(read(printed)).toBeNull(),
);

test("a date that reads both ways needs evidence of its order", () => {
  const printed = "10:15, 03/12/2026";
  const december = [local("2026-12-03T10:15"), "minute"];
  expect(read(printed)).toBeNull();
  expect(read(printed, { locale: "en-GB" })).toEqual(december);
  expect(read(printed, { beside: "09:00, 14/12/2026" })).toEqual(december);
});
