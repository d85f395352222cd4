/** Makes reports for tests/core/evidence/, which compares them with Python's. */

import { readFileSync, writeFileSync } from "node:fs";
import type { Exhibit, Preface } from "../src/evidence/exhibit";
import { reportHtml } from "../src/evidence/report";
import { reportCsv } from "../src/evidence/spreadsheet";

type Case = { exhibits: Exhibit[]; preface: Preface; zone: string; now: number };

const [asked = "", answered = ""] = process.argv.slice(2);
const cases: Case[] = JSON.parse(readFileSync(asked, "utf8"));
const made = cases.map(({ exhibits, preface, zone, now }) => [
  reportHtml(exhibits, preface, zone, now),
  reportCsv(exhibits, zone),
]);
writeFileSync(answered, JSON.stringify(made));
