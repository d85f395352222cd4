/**
 * The manifest allows no older ones, and tests/browser-apis.test.ts checks our code against these.
 * Chromium gained Ed25519, which signs updates, in 137. Firefox gained its consent to sharing data
 * in 140, and on Android in 142.
 */
export const OLDEST_BROWSERS = { chrome: 137, firefox: 140, firefox_android: 142 };
