export const VIEWS = [
  "waiting",
  "mine",
  "manager",
  "handed_over",
  "to_pay",
  "failed",
  "declined",
  "aside",
  "done",
] as const;

export type View = (typeof VIEWS)[number];

/** The others are filters of the first. */
export const TABS: View[] = ["waiting", "mine", "aside", "done"];

export const VIEW_WORDS: Record<View, { name: string; empty: string }> = {
  waiting: {
    name: "Open",
    empty: "Refunds to approve and customers who need a person come here.",
  },
  mine: { name: "Mine", empty: "Cases assigned to you come here." },
  manager: {
    name: "Needs a manager",
    empty: "Escalated cases, and refunds above support's limit, come here.",
  },
  handed_over: { name: "Handed over", empty: "Conversations that need a person come here." },
  to_pay: { name: "To pay", empty: "Approved refunds that staff pay by hand come here." },
  failed: {
    name: "Failed payouts",
    empty: "Refunds that the payment provider did not pay come here.",
  },
  declined: {
    name: "Turned down",
    empty: "Requests that the policy turned down come here, so that a wrong “no” is seen.",
  },
  aside: {
    name: "Waiting",
    empty: "Cases that wait for a customer's answer, or for goods, come here.",
  },
  done: { name: "Done", empty: "Closed cases come here." },
};

/** Counting stops here, so that a long backlog does not slow the page. */
export const MAX_COUNT = 100;

export const MAX_SEARCH_LENGTH = 200;
