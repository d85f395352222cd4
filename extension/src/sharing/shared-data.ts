/** What a shared post holds, in Firefox's terms: its words, its sender and its link. */
export const SHARED_DATA = [
  "personalCommunications",
  "websiteContent",
  "personallyIdentifyingInfo",
  "browsingActivity",
];
