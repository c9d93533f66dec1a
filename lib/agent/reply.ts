import type { Desk } from "@/lib/desk/desk";
import { saying } from "@/lib/domain/saying";
import { closingReply, goneToStaff, sayingsOf, withoutRepeats } from "@/lib/runs/closing-reply";
import type { Reply } from "@/lib/runs/end-run";
import type { Ending, LiveRun } from "@/lib/runs/live-run";
import { faultIn, tidied } from "./own-words";
import { refundNews } from "./refund-news";

interface Closing {
  ending: Ending;
  reply: Reply;
}

/** With no model, the automatic answer is given once for each hand-over. */
async function wasAnswered({ db }: Desk, { conversationId }: LiveRun): Promise<boolean> {
  const waiting = await db.task.findFirst({
    where: { kind: "handoff", subjectId: conversationId, closedAt: null, runId: { not: null } },
    select: { id: true },
  });
  return waiting !== null;
}

/** No pattern can prove free words true, so what the rows say always goes beside them. */
async function withOwnWords(desk: Desk, run: LiveRun, ending: Ending): Promise<Closing> {
  const { settings, steps } = run;
  const now = desk.clock.now();
  const text = tidied(ending.modelReply ?? "");
  const done = sayingsOf(steps);
  const isTold = steps.some(({ refundId }) => refundId !== null);
  const news = isTold ? [] : await refundNews(desk.db, run);
  const none = isTold || news.length > 0 ? [] : [saying("run.no_refund")];
  const status = withoutRepeats([...done, ...news, ...none]);
  if (!settings.model.own_words) {
    const detail = "Handed to staff: the assistant drafted a reply, which was not sent.";
    return {
      ending: { reason: "handed_off", detail },
      reply: { says: [...status, ...goneToStaff(settings, now)], withheld: text, isDraft: true },
    };
  }
  const fault = await faultIn(desk, run, text);
  if (!fault) {
    const toStaff = ending.leftUndone ? goneToStaff(settings, now) : [];
    return { ending, reply: { ownWords: text, says: [...status, ...toStaff] } };
  }
  const why = `the model's reply was withheld because it ${fault}`;
  const isAnswered = done.length > 0 || (run.taskClass === "refund_status" && news.length > 0);
  if (isAnswered)
    return {
      ending: { ...ending, detail: `Completed, but ${why}.` },
      reply: { says: done.length > 0 ? done : news, withheld: text },
    };
  return {
    ending: { reason: "handed_off", detail: `Handed to staff: ${why}.` },
    reply: { says: closingReply("handed_off", steps, settings, now), withheld: text },
  };
}

/** What the customer is told as a run ends. A reply that is withheld changes the ending too. */
export async function replyTo(desk: Desk, run: LiveRun, ending: Ending): Promise<Closing> {
  if (run.takenOver) return { ending, reply: { says: [saying("run.with_staff")], silent: true } };
  if (ending.modelReply !== undefined) return withOwnWords(desk, run, ending);
  if (ending.reason === "completed") return { ending, reply: { says: sayingsOf(run.steps) } };
  if (run.model === null && (await wasAnswered(desk, run)))
    return { ending, reply: { says: [saying("run.added")], silent: true } };
  const says = closingReply(ending.reason, run.steps, run.settings, desk.clock.now());
  return { ending, reply: { says } };
}
