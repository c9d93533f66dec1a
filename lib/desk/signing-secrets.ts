import { createHmac } from "node:crypto";
import { audit } from "@/lib/db/audit";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { ok, type Result } from "@/lib/domain/result";

/** The shop signs its visitors' identities with one, and the desk its events with the other. */
export const SECRET_USES = ["widget", "webhook"] as const;

export type SecretUse = (typeof SECRET_USES)[number];

interface Rotations {
  findFirst(query: { orderBy: { generation: "desc" } }): Promise<{ generation: number } | null>;
  create(row: { data: { createdAt: Date } }): Promise<unknown>;
}

interface Secret {
  rotations(tx: Tx): Rotations;
  write(key: Buffer): string;
  subjectId: string;
}

const SECRETS: Record<SecretUse, Secret> = {
  widget: {
    rotations: (tx) => tx.widgetRotation,
    write: (key) => key.toString("hex"),
    subjectId: "widget",
  },
  webhook: {
    rotations: (tx) => tx.webhookRotation,
    // The form that Standard Webhooks libraries take.
    write: (key) => `whsec_${key.toString("base64")}`,
    subjectId: "webhooks",
  },
};

/** Derived from the desk's own secret, the use, and how often it was replaced. */
export async function signingSecret(desk: Desk, use: SecretUse): Promise<string> {
  const { rotations, write } = SECRETS[use];
  const latest = await rotations(desk.db).findFirst({ orderBy: { generation: "desc" } });
  const label = `${use} ${latest?.generation ?? 0}`;
  return write(createHmac("sha256", desk.secret).update(label).digest());
}

/** The old secret stops working at once. */
export async function replaceSigningSecret(
  desk: Desk,
  staff: StaffActor,
  use: SecretUse,
): Promise<Result<string>> {
  const { rotations, subjectId } = SECRETS[use];
  const at = desk.clock.now();
  await desk.db.$transaction(async (tx) => {
    await rotations(tx).create({ data: { createdAt: at } });
    await audit(tx, { at, actor: staff, action: `${use}.secret_replaced`, subjectId });
  });
  return ok(await signingSecret(desk, use));
}
