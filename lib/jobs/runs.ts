import { conversationsHere } from "@/lib/agent/in-flight";
import { workConversation } from "@/lib/agent/work-conversation";
import type { Desk } from "@/lib/desk/desk";
import { later } from "@/lib/domain/clock";
import { LEASE_MS } from "@/lib/runs/lease";
import { bookAbandonedCalls } from "@/lib/runs/spend";
import type { Background } from "./background";

const UNSTARTED_MS = 1000;

/**
 * Takes up runs whose process died, and those that nobody has started: mail, and what waits in a
 * busier process. It does not wait for them.
 */
async function takeUpRuns(desk: Desk): Promise<void> {
  const now = desk.clock.now();
  // The embedded database has one process, so a run that is not being worked here is not being
  // worked at all.
  const alone = !desk.config.DATABASE_URL;
  const idle = await desk.db.run.findMany({
    where: {
      endedAt: null,
      OR: [
        { state: "queued", createdAt: { lte: later(now, -UNSTARTED_MS) } },
        { state: "running", leaseUntil: alone ? undefined : { lte: now } },
      ],
    },
    select: { id: true, conversationId: true, leaseOwner: true, byMail: true },
    orderBy: [{ byMail: "asc" }, { id: "asc" }],
    take: 200,
  });
  const here = conversationsHere();
  for (const { id, conversationId, leaseOwner, byMail } of idle) {
    if (here.has(conversationId)) continue;
    here.add(conversationId);
    if (alone && leaseOwner)
      await desk.db.run.updateMany({ where: { id, leaseOwner }, data: { leaseUntil: now } });
    workConversation(desk, conversationId, undefined, byMail ? "mail" : "chat").catch((fault) =>
      desk.log.error({ fault, run: id }, "a run could not be taken up"),
    );
  }
}

export const runsWork: Background = {
  sweeps: [
    { name: "unfinished runs", everyMs: 1000, run: takeUpRuns },
    {
      name: "abandoned calls",
      everyMs: LEASE_MS,
      run: (desk) =>
        bookAbandonedCalls(desk, { run: { endedAt: { lte: later(desk.clock.now(), -LEASE_MS) } } }),
    },
  ],
};
