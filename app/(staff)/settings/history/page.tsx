import type { ReactNode } from "react";
import { DifferenceList } from "@/components/settings/history/difference-list";
import { HelpChanges } from "@/components/settings/history/help-changes";
import { ButtonLink } from "@/components/ui/button";
import { Card, Page } from "@/components/ui/page";
import { PageLinks } from "@/components/ui/page-links";
import { Empty } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import {
  helpHistory,
  type SettingsChange,
  settingsHistory,
} from "@/lib/views/settings/settings-history";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "History" };

function Version({ version, author, createdAt, differences }: SettingsChange): ReactNode {
  return (
    <Card
      title={`Version ${version}`}
      actions={
        <p className="text-muted text-xs">
          {author} · <Time at={createdAt} />
        </p>
      }
    >
      {differences.length > 0 && <DifferenceList differences={differences} />}
      {differences.length === 0 && (
        <p className="text-muted">
          {version === 1 ? "The defaults." : "The rules were put in another order."}
        </p>
      )}
    </Card>
  );
}

export default async function HistoryPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const { of, cursor } = await pageQuery(props);
  if (of === "help") {
    const { data, next_cursor } = await helpHistory(desk.db, { cursor });
    return (
      <Page
        title="History of help pages"
        description="Every version of every page, deleted ones included."
        actions={<ButtonLink href="/settings/history">History of settings</ButtonLink>}
      >
        {data.length === 0 && (
          <Empty title="No changes to show">
            A version is kept each time that a help page is saved.
          </Empty>
        )}
        <HelpChanges changes={data} />
        <PageLinks path="/settings/history" query={{ of, cursor }} next={next_cursor} />
      </Page>
    );
  }
  const { data, next_cursor } = await settingsHistory(desk.db, cursor);
  return (
    <Page
      title="History of settings"
      description="Each change is a new version, whether it came from the console or the API. Each run names the version that it ran under."
      actions={<ButtonLink href="/settings/history?of=help">History of help pages</ButtonLink>}
    >
      {data.length === 0 && <Empty title="No older versions" />}
      {data.map((change) => (
        <Version key={change.version} {...change} />
      ))}
      <PageLinks path="/settings/history" query={{ cursor }} next={next_cursor} />
    </Page>
  );
}
