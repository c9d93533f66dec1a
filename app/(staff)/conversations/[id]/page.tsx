import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { Conversation } from "@/components/inbox/conversation";
import { transcript } from "@/lib/views/inbox/case-transcript";
import { type PageProps, pageId, requireStaff } from "@/lib/web/pages";

export const metadata: Metadata = { title: "Conversation" };

export default async function ConversationPage(props: PageProps): Promise<ReactNode> {
  const { desk, staff } = await requireStaff("support");
  const found = await transcript(desk.db, await pageId(props));
  if (!found.ok) notFound();
  return <Conversation first={found.value} staffId={staff.id} />;
}
