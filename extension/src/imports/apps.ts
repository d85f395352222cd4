/** How to export from each app. The steps are kept beside the app's formats, in the contract. */

import { APP_FILES } from "./chats/formats";

export interface App {
  id: string;
  name: string;
  ways: { device: string; steps: string[] }[];
  note?: string;
}

const FIRST = ["whatsapp", "instagram", "snapchat", "tiktok", "messenger", "discord"];

const rank = ({ id }: App) => (FIRST.includes(id) ? FIRST.indexOf(id) : FIRST.length);

export const APPS: App[] = APP_FILES.flatMap((file) => file.apps).sort((a, b) => rank(a) - rank(b));
