import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { TextLink } from "@/components/ui/links";
import { Card, Page } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { MAX_LISTED, mailSetAside, undeliveredMail } from "@/lib/views/inbox/mail";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Mail" };

interface RowProps {
  subject: string;
  href?: string;
  who: string;
  at: string | Date;
  why: string | null;
}

function Row({ subject, href, who, at, why }: RowProps): ReactNode {
  const title = subject || "(No subject)";
  return (
    <li className="wrap-anywhere px-4 py-2.5">
      <p className="font-medium">{href ? <TextLink href={href}>{title}</TextLink> : title}</p>
      <p className="text-muted text-xs">
        {who}, <Time at={at} relative />. {why}
      </p>
    </li>
  );
}

export default async function MailPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("support");
  const undelivered = await undeliveredMail(desk.db);
  const setAside = await mailSetAside(desk.db, (await pageQuery(props)).before);
  return (
    <Page
      title="Mail"
      description="What did not arrive, and what got no answer. Customers' mail is in the inbox."
    >
      <Card title="Did not arrive" flush>
        {undelivered.length === 0 && <Empty title="No mail has come back" />}
        <ul className="divide-y">
          {undelivered.map(({ id, to, conversationId, ...mail }) => (
            <Row
              key={id}
              {...mail}
              who={`To ${to}`}
              href={conversationId ? `/conversations/${conversationId}` : undefined}
            />
          ))}
        </ul>
      </Card>
      <Card
        title="Set aside"
        description="Holiday notices, bounces and lists. Nothing answers them."
        flush
        actions={
          setAside.length === MAX_LISTED && (
            <ButtonLink href={`/mail?before=${setAside.at(-1)?.id}`}>Older</ButtonLink>
          )
        }
      >
        {setAside.length === 0 && <Empty title="No mail has been set aside" />}
        <ul className="divide-y">
          {setAside.map(({ id, from, subject, createdAt, setAside: why }) => (
            <Row
              key={id}
              {...{ subject, why }}
              href={`/mail/${id}`}
              who={`From ${from ?? "no one sender"}`}
              at={createdAt}
            />
          ))}
        </ul>
      </Card>
    </Page>
  );
}
