/** How the hook in the page's own world has a desktop notification judged. Details are JSON. */

/** Cancelled by the content script if it will answer. */
export const NOTIFICATION_ASKED = "feedveil-notification-asked";
export const NOTIFICATION_ANSWERED = "feedveil-notification-answered";

export interface Wording {
  title: string;
  body: string;
}

export interface NotificationSignal {
  serial: number;
  /** In an answer: what to show in its place, or null if it may show as it is. */
  wording: Wording | null;
}
