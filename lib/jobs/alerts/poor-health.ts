import { inLane } from "@/lib/db/lanes";
import type { Desk } from "@/lib/desk/desk";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import { checkHealth } from "../health";

const HOUR = "2027-01-12T15".length;
const DAY = "2027-01-12".length;

const ALERTS = {
  workers: {
    kind: "background_work_stuck",
    href: "/payouts",
    oncePer: HOUR,
    advice: "Ask whoever runs the desk to read its log.",
  },
  queue: {
    kind: "queue_behind",
    href: "/runs",
    oncePer: HOUR,
    advice: "Nothing is lost. If it goes on, ask whoever runs the desk to add capacity.",
  },
  disk: {
    kind: "disk_nearly_full",
    href: "/dashboard",
    oncePer: DAY,
    advice: "Ask whoever runs the desk to make room: it cannot work without any.",
  },
};

/** Each cause is told again while it lasts, and at once if it gets worse. */
export async function alertPoorHealth(desk: Desk): Promise<void> {
  const health = await checkHealth(desk);
  // An alert is a row, so this one is left to whatever watches /api/health.
  if (health.database.status !== "ok") return;
  for (const [name, { kind, href, oncePer, advice }] of Object.entries(ALERTS)) {
    const check = health[name as keyof typeof ALERTS];
    if (!check || check.status === "ok") continue;
    const key = `${kind}:${check.status}:${desk.clock.now().toISOString().slice(0, oncePer)}`;
    const alert = { key, kind, href, text: `${check.message} ${advice}` };
    desk.log.warn({ check: name, status: check.status }, check.message);
    await inLane("watch", () => desk.db.$transaction((tx) => raiseAlert(desk, tx, alert)));
  }
}
