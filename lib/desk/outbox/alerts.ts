import { newId } from "@/lib/db/ids";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { label } from "@/lib/domain/words";
import { queueMail } from "./mail";

export interface NewAlert {
  /** Names the occasion. A second alert with the same key is dropped. */
  key: string;
  kind: string;
  text: string;
  /** The console page that explains it. */
  href: string;
}

/** Shows in the console, and goes by mail to managers and admins. */
export async function raiseAlert(desk: Desk, tx: Tx, alert: NewAlert): Promise<void> {
  const id = newId("alr");
  const { count } = await tx.alert.createMany({
    data: [{ id, ...alert, createdAt: desk.clock.now() }],
    skipDuplicates: true,
  });
  if (count === 0 || !desk.mail) return;
  for (const manager of await tx.staff.findMany({
    where: { disabled: false, role: { not: "support" } },
  })) {
    await queueMail(desk, tx, {
      key: `alert:${id}:${manager.id}`,
      to: manager.email,
      subject: `Refund Desk alert: ${label(alert.kind)}`,
      text: `${alert.text}\n\n${desk.config.PUBLIC_URL}${alert.href}`,
    });
  }
}
