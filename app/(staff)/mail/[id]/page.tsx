import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { MoveToInbox } from "@/components/inbox/move-to-inbox";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card, Page } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { IS_BOUNCE } from "@/lib/support/mail/undelivered";
import { notesOn, receivedMail } from "@/lib/views/inbox/mail";
import { type PageProps, pageId, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Mail" };

export default async function ReceivedMailPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("support");
  const mail = (await receivedMail(desk.db, await pageId(props))) ?? notFound();
  const { id, conversationId, verified } = mail;
  return (
    <Page
      title={<span className="wrap-anywhere">{mail.subject || "(No subject)"}</span>}
      description={
        <span className="wrap-anywhere">
          From {mail.from ?? "no one sender"}, <Time at={mail.createdAt} />{" "}
          <Badge tone={verified ? "good" : "warn"}>
            {verified ? "Verified sender" : "Unverified sender"}
          </Badge>
        </span>
      }
      actions={
        <>
          <ButtonLink href="/mail" variant="quiet">
            Mail set aside
          </ButtonLink>
          {conversationId ? (
            <ButtonLink href={`/conversations/${conversationId}`}>Open the conversation</ButtonLink>
          ) : (
            mail.setAside !== IS_BOUNCE && <MoveToInbox id={id} />
          )}
        </>
      }
    >
      <Notice>{mail.setAside && `${mail.setAside} It was set aside, and got no answer.`}</Notice>
      <Notice tone="warn" className="wrap-anywhere whitespace-pre-line">
        {notesOn(mail)}
      </Notice>
      <Card title="The whole mail, as text">
        <p className="wrap-anywhere whitespace-pre-wrap">{mail.text || "No text could be read."}</p>
      </Card>
    </Page>
  );
}
