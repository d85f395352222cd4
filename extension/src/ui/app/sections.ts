/** The pages of app.html, each at `#id` or `#id/detail`. */

import type { ComponentType } from "preact";
import { FamilyPage } from "../family/FamilyPage";
import { Help } from "../help/Help";
import { AddFromPhone } from "../phone/AddFromPhone";
import { RecordPage } from "../record/RecordPage";
import { SettingsPage } from "../settings/SettingsPage";
import { Welcome } from "../welcome/Welcome";

export interface Section {
  id: string;
  label: string;
  Page: ComponentType<{ detail: string }>;
  /** Behind the PIN, if there is one. */
  isPrivate: boolean;
}

export const SECTIONS: [Section, ...Section[]] = [
  { id: "welcome", label: "How it works", Page: Welcome, isPrivate: false },
  { id: "record", label: "My record", Page: RecordPage, isPrivate: true },
  { id: "phone", label: "Add from my phone", Page: AddFromPhone, isPrivate: true },
  { id: "family", label: "Family", Page: FamilyPage, isPrivate: true },
  { id: "settings", label: "Settings", Page: SettingsPage, isPrivate: true },
  { id: "help", label: "Get help", Page: Help, isPrivate: false },
];
