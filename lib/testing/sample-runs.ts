import { newId } from "@/lib/db/ids";
import type { Prisma, Run } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { toNano } from "@/lib/domain/cost";
import { CUSTOMER_EMAIL } from "./samples";

export type RunChanges = Partial<Prisma.RunUncheckedCreateInput> & {
  cost?: string;
  email?: string;
};

/**
 * The row of a completed run that cost $0.01, written without the loop. It opens a conversation
 * unless one is named.
 */
export async function addRun(
  desk: Desk,
  { cost = "0.01", email = CUSTOMER_EMAIL, ...changes }: RunChanges = {},
): Promise<Run> {
  const { db } = desk;
  const createdAt = changes.createdAt ?? desk.clock.now();
  await db.customer.createMany({
    data: [{ id: newId("cus"), email, createdAt }],
    skipDuplicates: true,
  });
  const { id: customerId } = await db.customer.findUniqueOrThrow({ where: { email } });
  const conversationId =
    changes.conversationId ??
    (
      await db.conversation.create({
        data: { id: newId("con"), customerId, title: "Sample", createdAt },
      })
    ).id;
  const message = await db.message.create({
    data: { conversationId, author: "customer", text: "The kettle leaks.", createdAt },
  });
  const { version, author } = await currentSettings(db);
  const ended = (changes.state ?? "ended") === "ended";
  return db.run.create({
    data: {
      ...{
        id: newId("run"),
        conversationId,
        customerId,
        messageSeq: message.seq,
        settingsVersion: version,
        limitsOwner: author,
      },
      ...{
        mode: "agent",
        taskClass: "refund",
        currency: "USD",
        costNano: toNano(cost),
        modelCalls: 1,
        createdAt,
        startedAt: createdAt,
      },
      ...(ended
        ? { state: "ended", stopReason: "completed", endedAt: createdAt }
        : { state: "running" }),
      ...changes,
    },
  });
}

export async function addRuns(
  desk: Desk,
  number: number,
  changes: RunChanges = {},
): Promise<Run[]> {
  const runs: Run[] = [];
  while (runs.length < number) runs.push(await addRun(desk, changes));
  return runs;
}
