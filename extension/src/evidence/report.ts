import Mustache from "mustache";
import template from "../../../core/feedveil/contract/report.html.mustache?raw";
import type { Entry } from "../domain/flat-entry";
import { clockIn } from "./clock";
import { type Preface, reportView } from "./view";

/** One self-contained page. */
export function reportHtml(entries: Entry[], preface: Preface, clock = clockIn()): string {
  return Mustache.render(template, reportView(entries, preface, clock));
}
