import type { ReactNode } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { TextLink } from "@/components/ui/links";
import { Card, Page } from "@/components/ui/page";
import { PageLinks } from "@/components/ui/page-links";
import { Empty } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { clip } from "@/lib/domain/words";
import { type HelpResult, searchHelp } from "@/lib/support/help/search-help";
import { listHelpPages } from "@/lib/views/settings/help-pages";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Help pages" };

function TryQuestion({ question, found }: { question?: string; found: HelpResult[] }): ReactNode {
  return (
    <Card title="Try a question" description="Shows what the assistant's search would find.">
      <form className="flex gap-2">
        <Input
          name="q"
          label="Question"
          hideLabel
          defaultValue={question}
          placeholder="Where do I send a return?"
          className="flex-1"
        />
        <Button type="submit">Search</Button>
      </form>
      {question && found.length === 0 && (
        <p className="text-muted">No page has any of those words.</p>
      )}
      {found.map(({ title, excerpt }) => (
        <div key={title + excerpt}>
          <h3 className="font-medium">{title}</h3>
          <p className="text-muted">{excerpt}</p>
        </div>
      ))}
    </Card>
  );
}

export default async function HelpPagesPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const { q, cursor } = await pageQuery(props);
  const { data, next_cursor } = await listHelpPages(desk.db, { limit: 50, cursor });
  return (
    <Page
      title="Help pages"
      description="The assistant searches these to answer questions. They cannot change what is refunded: only the policy does."
      actions={
        <>
          <ButtonLink href="/settings/history?of=help">History</ButtonLink>
          <ButtonLink href="/settings/help/new" variant="primary">
            Write a page
          </ButtonLink>
        </>
      }
    >
      {data.length > 0 && (
        <TryQuestion question={q} found={q ? await searchHelp(desk.db, q) : []} />
      )}
      <Card flush>
        {data.length === 0 && (
          <Empty title="No help pages">
            Start with what customers ask most, such as how to send something back.
          </Empty>
        )}
        <ul className="divide-y">
          {data.map(({ id, title, body, updated_at }) => (
            <li key={id} className="flex items-start justify-between gap-4 px-4 py-3">
              <div className="min-w-0">
                <TextLink href={`/settings/help/${id}`} className="font-medium">
                  {title}
                </TextLink>
                <p className="truncate text-muted">{clip(body, 200)}</p>
              </div>
              <span className="text-muted text-xs">
                <Time at={updated_at} relative />
              </span>
            </li>
          ))}
        </ul>
      </Card>
      <PageLinks path="/settings/help" query={{ cursor }} next={next_cursor} />
    </Page>
  );
}
