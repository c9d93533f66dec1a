import type { Step, Tx } from "@/lib/db/types";
import { inEnglish, readerOf } from "@/lib/desk/languages";
import { languageOf } from "@/lib/domain/saying";
import type { TaskClass } from "@/lib/domain/task-class";
import { draftStep, isReading, READING, storeToolStep } from "@/lib/runs/journal";
import { type Ending, LEASE_LOST, type LiveRun } from "@/lib/runs/live-run";
import type { Session } from "../session";
import { type StoredPlan, turnsOf } from "../turns";
import { answersTo } from "./answers";
import type { Scope } from "./ask";
import type { Books } from "./calls";
import { planFor } from "./plan";
import { parseReading, REMEDIES, type Reading } from "./reading";

/** The model's first answer, if it is a reading that has no step yet. */
export function newReading({ run, scope }: Session): Reading | null {
  const [turn, ...later] = turnsOf(run.steps);
  if (!scope || !turn || later.length > 0 || run.steps.some(isReading)) return null;
  const { outcome, message } = turn;
  return outcome === "ok" && !message.tool_calls?.length ? parseReading(message.content) : null;
}

function classOf({ wishes }: Reading): TaskClass {
  const has = (...some: string[]): boolean => wishes.some(({ wants }) => some.includes(wants));
  if (has(...REMEDIES)) return "refund";
  if (has("cancel")) return "cancellation";
  if (has("move_booking")) return "booking_change";
  return has("track_refund") ? "refund_status" : "question";
}

/** An order number or an item's name, sent as an answer, is in no language. */
function showsLanguage({ words, choices }: Scope): boolean {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  const names = new Set(choices.goods.flatMap(({ line }) => wordsOf(line.name)));
  return wordsOf(words).filter((word) => !names.has(word)).length >= 2;
}

/** "fr" leaves a reader of "fr-CA" as they are. */
async function isNewLanguage(tx: Tx, run: LiveRun, locale: string): Promise<boolean> {
  return languageOf((await readerOf(tx, run.settings, run)).locale) !== languageOf(locale);
}

/** Claims only decide how several goods are grouped into requests, so one good needs no look. */
async function claimsInTheWay(tx: Tx, { wishes }: Reading, scope: Scope): Promise<Books["claims"]> {
  const named = wishes.flatMap(({ items }) => items);
  if (named.length < 2 && wishes.every(({ except }) => except.length === 0)) return [];
  const orderId = { in: scope.choices.orders.map(({ id }) => id) };
  return tx.claim.findMany({ where: { orderId, live: true } });
}

/** Works out what the reading asks of code, and stores that as a step. Null goes on. */
export async function takeReading(session: Session, reading: Reading): Promise<Ending | null> {
  const { desk, run } = session;
  const scope = session.scope as Scope;
  const startedAt = desk.clock.now();
  const claims = await claimsInTheWay(desk.db, reading, scope);
  const plan = planFor(reading, scope, { rules: scope.rules, claims, now: startedAt });
  const says = await answersTo(plan, session, scope);
  const stored: StoredPlan = { calls: plan.calls, needs_more: plan.needsMore };
  const step = draftStep(run, {
    kind: "tool",
    name: READING,
    outcome: "ok",
    startedAt,
    durationMs: desk.clock.now().getTime() - startedAt.getTime(),
    arguments: JSON.stringify(reading),
    result: JSON.stringify({ ...stored, for_customer: inEnglish(says, run.settings) || undefined }),
    says: says as Step["says"],
  });
  const taskClass = classOf(reading);
  const language = scope.languages.find((known) => known === languageOf(reading.language ?? ""));
  const mayFollow = language && !run.localeGiven && showsLanguage(scope);
  const locale = mayFollow && (await isNewLanguage(desk.db, run, language)) ? language : null;
  const changedNothing = !locale && taskClass === run.taskClass;
  const store = async (tx: Tx): Promise<boolean> => {
    // The conversation is locked before the run, as everywhere.
    if (locale)
      await tx.conversation.update({ where: { id: run.conversationId }, data: { locale } });
    if (taskClass !== run.taskClass)
      await tx.run.update({ where: { id: run.id }, data: { taskClass } });
    return storeToolStep(tx, run, step, { changedNothing });
  };
  const isHeld = await (changedNothing ? store(desk.db) : desk.db.$transaction(store));
  if (!isHeld) return LEASE_LOST;
  run.taskClass = taskClass;
  run.steps.push(step);
  return null;
}
