import { tokensOpenTo } from "@/lib/access/staff/api-tokens";
import { programsAmong } from "@/lib/access/staff/create-staff";
import type { AuditEntry, Staff } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { beforeCursor, newestFirst, type Page, toPage } from "@/lib/domain/page";
import { approvalsInForce } from "@/lib/refunds/standing-approvals/end";

export interface StaffRow extends Pick<Staff, "id" | "name" | "email" | "role" | "disabled"> {
  hasPassword: boolean;
  isProgram: boolean;
  hasToken: boolean;
  openCases: number;
  /** The reasons of the standing approvals that end if this person stops being a manager. */
  standingReasons: string[];
}

export interface TokenRow {
  id: string;
  name: string;
  owner: Pick<Staff, "id" | "name" | "role" | "disabled">;
  createdAt: Date;
}

export interface AccessChange {
  seq: number;
  at: Date;
  by: string;
  person: string;
  change: string;
}

const PAGE_SIZE = 100;
const HISTORY_SIZE = 25;

export async function listStaff({ db }: Desk, cursor?: string): Promise<Page<StaffRow>> {
  const query = { limit: PAGE_SIZE, cursor };
  const tokens = { where: { revokedAt: null }, select: { id: true }, take: 1 };
  const rows = await db.staff.findMany({
    where: beforeCursor(query),
    include: { tokens },
    ...newestFirst(query),
  });
  const programs = await programsAmong(
    db,
    rows.map(({ id }) => id),
  );
  const standing = await approvalsInForce(db);
  const assigned = await db.case.groupBy({
    by: ["assigneeId"],
    where: { closedAt: null, assigneeId: { not: null } },
    _count: true,
  });
  return toPage(rows, query, ({ id, name, email, role, disabled, passwordHash, tokens }) => ({
    id,
    name,
    email,
    role,
    disabled,
    hasPassword: passwordHash !== null,
    isProgram: programs.some((program) => program.id === id),
    hasToken: tokens.length > 0,
    openCases: assigned.find(({ assigneeId }) => assigneeId === id)?._count ?? 0,
    standingReasons: standing
      .filter(({ managerId }) => managerId === id)
      .map(({ reason }) => reason),
  }));
}

export async function listTokens(
  { db }: Desk,
  reader: StaffActor,
  cursor?: string,
): Promise<Page<TokenRow>> {
  const query = { limit: PAGE_SIZE, cursor };
  const rows = await db.apiToken.findMany({
    where: { revokedAt: null, ...tokensOpenTo(reader), ...beforeCursor(query) },
    include: { staff: { select: { id: true, name: true, role: true, disabled: true } } },
    ...newestFirst(query),
  });
  return toPage(rows, query, ({ id, name, staff, createdAt }) => ({
    id,
    name,
    owner: staff,
    createdAt,
  }));
}

function describeChange({ action, detail }: AuditEntry): string {
  const { role, disabled, role_before, disabled_before, name, name_before, email, email_before } =
    detail as Record<string, unknown>;
  const sentences: Record<string, string> = {
    "staff.created": `Added as ${role}`,
    "staff.changed": [
      name_before && `Name: ${name_before} → ${name}`,
      email_before && `Email: ${email_before} → ${email}`,
      role !== role_before && `Role: ${role_before} → ${role}`,
      disabled !== disabled_before && (disabled ? "Disabled" : "Enabled"),
    ]
      .filter(Boolean)
      .join(". "),
    "staff.link_issued": "Given a password link",
    "staff.password_set": "Chose a password",
    "token.created": `Token “${name}” created`,
    "token.revoked": `Token “${name}” revoked`,
  };
  return sentences[action] ?? action;
}

/** The latest changes to these people's accounts, or to their tokens. */
export async function accessHistory(
  { db }: Desk,
  about: "staff" | "token",
  people: Pick<Staff, "id" | "name">[],
): Promise<AccessChange[]> {
  const names = new Map(people.map(({ id, name }) => [id, name]));
  // Materialized, which keeps the planner on the subject's index and off a walk back through the
  // whole log.
  const entries = await db.$queryRaw<AuditEntry[]>`
    WITH theirs AS MATERIALIZED (SELECT * FROM "AuditEntry"
      WHERE "subjectId" = ANY(${[...names.keys()]}::text[]))
    SELECT * FROM theirs WHERE starts_with(action, ${`${about}.`}) ORDER BY seq DESC
    LIMIT ${HISTORY_SIZE}`;
  return entries.map((entry) => ({
    seq: entry.seq,
    at: entry.at,
    by: entry.actorName,
    person: names.get(entry.subjectId) ?? "",
    change: describeChange(entry),
  }));
}
