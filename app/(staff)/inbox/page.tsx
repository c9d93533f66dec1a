import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Inbox } from "@/components/inbox/inbox";
import type { Task, Tx } from "@/lib/db/types";
import { clip } from "@/lib/domain/words";
import { findCase } from "@/lib/support/cases/lock-case";
import { caseDetail } from "@/lib/views/inbox/case-detail";
import { taskAbout } from "@/lib/views/inbox/case-lookup";
import { homeView } from "@/lib/views/inbox/open-cases";
import { queuePage, queueQuery } from "@/lib/views/inbox/queue";
import { MAX_SEARCH_LENGTH, VIEWS } from "@/lib/views/inbox/views";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata: Metadata = { title: "Inbox" };

async function askedTask(tx: Tx, query: Record<string, string | undefined>): Promise<Task | null> {
  if (query.case) return tx.task.findUnique({ where: { id: query.case } });
  if (query.refund) return taskAbout(tx, { refundId: query.refund });
  if (!query.conversation) return null;
  return (
    (await taskAbout(tx, { conversationId: query.conversation })) ??
    redirect(`/conversations/${encodeURIComponent(query.conversation)}`)
  );
}

export default async function InboxPage(props: PageProps): Promise<ReactNode> {
  const { desk, staff } = await requireStaff("support");
  const query = await pageQuery(props);
  const task = await askedTask(desk.db, query);
  const asked = task && (await findCase(desk.db, task.id));
  // A case shares its first task's id, and that address means the case.
  const taskId = query.case === asked?.id ? null : task?.id;
  const view = VIEWS.find((one) => one === query.view) ?? (asked ? homeView(asked) : "waiting");
  const q = clip(query.q?.trim() ?? "", MAX_SEARCH_LENGTH);
  const page = await queuePage(desk, staff, queueQuery.parse({ view, q: q || undefined }));
  // An address that names no case must say so: showing the oldest instead would invite a decision
  // on the wrong one.
  const caseId = asked?.id ?? query.case ?? query.refund ?? null;
  const shownId = caseId ?? page.data[0]?.id;
  const detail = shownId ? await caseDetail(desk, staff, shownId, taskId) : null;
  return (
    <Inbox me={staff} first={{ view, q, caseId, page, detail: detail?.ok ? detail.value : null }} />
  );
}
