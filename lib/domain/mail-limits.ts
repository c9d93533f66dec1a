import { DAY_MS, HOUR_MS } from "./clock";

export const MAX_MAIL_BYTES = 25_000_000;

/** How much of a mail's text is kept, quoted history included. */
export const MAX_MAIL_LENGTH = 100_000;

/** How long the desk waits on a mail server that has gone silent. */
export const MAIL_TIMEOUT_MS = 20_000;

/** Past either, one address's mail goes to staff unanswered. This ends a loop that no header shows. */
export const MAIL_ALLOWANCES = [
  { most: 10, perMs: HOUR_MS, per: "an hour" },
  { most: 30, perMs: DAY_MS, per: "a day" },
];
