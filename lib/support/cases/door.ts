import { z } from "zod";
import { staffActor } from "@/lib/access/staff-actor";
import { once } from "@/lib/db/once";
import type { Case, CaseKind, Db, Staff, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import { freeText, id } from "@/lib/domain/input/fields";
import { parse } from "@/lib/domain/input/parse";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import { withoutBlanks } from "@/lib/domain/reply-blanks";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { lockOrder } from "@/lib/orders/stored-order";
import { lockConversation } from "../conversations/lock-conversation";
import { stopLiveRun } from "../conversations/take-over";
import { answerCase, endHandOvers } from "./answer-case";
import { whatHappened } from "./case-history";
import { COMMANDS, type Command, type CommandName } from "./commands";
import { holdOn, holdSentence } from "./holds";
import { alreadyClosed, findCase, lockCase, NO_SUCH_CASE } from "./lock-case";

/** What may come with any command. */
const envelope = z.object({
  case_id: id.optional(),
  /** The version on screen. The released routes name only their refund's. */
  case_version: z.int().optional(),
  request_id: id.optional(),
  /** Goes to the customer if the command works. */
  message: withoutBlanks(freeText(MAX_MESSAGE_LENGTH)).optional(),
});

export type Envelope = z.infer<typeof envelope>;

type Declared<Name extends CommandName> = (typeof COMMANDS)[Name];
export type CommandInput<Name extends CommandName> = z.input<Declared<Name>["input"]> & Envelope;
export type CommandAnswer<Name extends CommandName> = Awaited<ReturnType<Declared<Name>["run"]>>;

type Subjects = Partial<
  Record<`${"case" | "refund" | "return" | "change" | "conversation" | "order"}_id`, string>
>;

async function caseOfRefund(tx: Tx, refundId: string): Promise<Case | undefined> {
  const [found] = await tx.$queryRaw<Case[]>`
    SELECT c.* FROM "Task" t JOIN "Case" c ON c.id = t."caseId"
    WHERE t."refundId" = ${refundId} ORDER BY t.id DESC LIMIT 1`;
  return found;
}

async function caseOfSubject(
  tx: Tx,
  kind: CaseKind,
  subjectId?: string,
): Promise<Case | undefined> {
  if (!subjectId) return undefined;
  const where = { kind, subjectId, closedAt: null };
  return (await tx.task.findFirst({ where, select: { case: true } }))?.case;
}

/** The row that a command acts on decides its case, so naming another is no way round a hold. */
async function caseOf(tx: Tx, subjects: Subjects): Promise<Result<Case | null>> {
  const { case_id, return_id, change_id, conversation_id } = subjects;
  const ofReturn = return_id && (await tx.refund.findFirst({ where: { returnId: return_id } }));
  const refund_id = ofReturn ? ofReturn.id : subjects.refund_id;
  const named = case_id ? await findCase(tx, case_id) : null;
  if (case_id && !named) return NO_SUCH_CASE;
  const own = refund_id
    ? await caseOfRefund(tx, refund_id)
    : await caseOfSubject(tx, change_id ? "order_change" : "handoff", change_id || conversation_id);
  return named && own && own.id !== named.id ? NO_SUCH_CASE : ok(own ?? named);
}

/** In the order that every other writer takes them. */
async function lockAll(tx: Tx, found: Case | null, subjects: Subjects): Promise<Case | null> {
  const conversationId = subjects.conversation_id ?? found?.conversationId;
  if (conversationId) await lockConversation(tx, conversationId);
  for (const orderId of [...new Set([subjects.order_id, found?.orderId])].sort())
    if (orderId) await lockOrder(tx, orderId);
  return found && lockCase(tx, found.id);
}

async function whyNot(
  tx: Tx,
  command: Command,
  staff: StaffActor,
  found: Case,
  seenVersion?: number,
): Promise<Refusal | null> {
  const closed = found.closedAt && (await alreadyClosed(tx, found));
  if (seenVersion !== undefined && seenVersion !== found.version) {
    const news = [closed?.message, await whatHappened(tx, found)].filter(Boolean).join(" ");
    return refuse(
      "conflict",
      "stale_version",
      `${news || "This case has changed."} Nothing of yours was saved or sent.`,
    );
  }
  if (closed && command.whileOpen) return closed;
  const hold = command.decides && !hasRole(staff, "manager") && (await holdOn(tx, found));
  return hold ? refuse("forbidden", "on_hold", holdSentence(hold)) : null;
}

/** The same desk, whose transactions are all this one. */
function within(desk: Desk, tx: Tx): Desk {
  const $transaction = (work: (same: Tx) => unknown): unknown => work(tx);
  return { ...desk, db: Object.create(tx, { $transaction: { value: $transaction } }) as Db };
}

async function pass(
  desk: Desk,
  tx: Tx,
  caller: StaffActor,
  command: Command,
  input: Subjects & Envelope,
): Promise<Result<unknown>> {
  const about = await caseOf(tx, input);
  if (!about.ok) return about;
  const found = await lockAll(tx, about.value, input);
  // Read after the locks, which may have been a long wait.
  const [row] = await tx.$queryRaw<Staff[]>`
    SELECT * FROM "Staff" WHERE id = ${caller.id} AND NOT disabled`;
  if (!row) return refuse("forbidden", "disabled", "Your access has been removed.");
  const staff = staffActor(row);
  if (command.role && !hasRole(staff, command.role)) return needsRole(command.role);
  const refusal = found && (await whyNot(tx, command, staff, found, input.case_version));
  if (refusal) return refusal;

  const at = { desk: within(desk, tx), tx, staff };
  const answer = await command.run({ ...at, found }, input);
  if (!answer.ok || !found) return answer;
  if (input.message) {
    await answerCase({ ...at, found }, { text: input.message, next: "stay" });
    if (command.decides) await endHandOvers({ ...at, found }, { quietly: true });
  }
  await tx.$executeRaw`UPDATE "Case" SET version = version + 1 WHERE id = ${found.id}`;
  return answer;
}

// zod compiles a schema at its first use.
const schemas = new Map<Command, z.ZodType>();

function schemaOf(command: Command): z.ZodType {
  const schema = schemas.get(command) ?? envelope.extend(command.input.shape);
  schemas.set(command, schema);
  return schema;
}

/**
 * The one door for staff. It locks the case, compares the version that was on screen, checks the
 * person and any hold, and acts: all in one transaction, and once for a request id.
 */
export async function runCommand<Name extends CommandName>(
  desk: Desk,
  staff: StaffActor,
  name: Name,
  given: CommandInput<Name>,
): Promise<CommandAnswer<Name>> {
  const command = COMMANDS[name] as Command;
  const parsed = parse(schemaOf(command), given);
  if (!parsed.ok) return parsed as CommandAnswer<Name>;
  const input = parsed.value as Subjects & Envelope;
  const answer = await desk.db.$transaction((tx) => {
    const work = (): Promise<Result<unknown>> => pass(desk, tx, staff, command, input);
    if (!input.request_id) return work();
    // A repeat comes from a page that may have caught up since, so versions are no part of it.
    const body = [name, { ...input, case_version: 0, version: 0, seen_seq: 0, look_ms: 0 }];
    return once(
      tx,
      { scope: `command:${staff.id}`, requestId: input.request_id, body, at: desk.clock.now() },
      work,
    );
  });
  if (answer.ok && command.silences) {
    const conversationId =
      input.conversation_id ?? (await findCase(desk.db, input.case_id ?? ""))?.conversationId;
    if (conversationId) await stopLiveRun(desk, staff, conversationId);
  }
  return answer as CommandAnswer<Name>;
}
