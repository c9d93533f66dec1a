import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { HelpEditor } from "@/components/settings/help/help-editor";
import { HelpChanges } from "@/components/settings/history/help-changes";
import { Card, Page } from "@/components/ui/page";
import { PageLinks } from "@/components/ui/page-links";
import { getHelpPage } from "@/lib/views/settings/help-pages";
import { helpHistory } from "@/lib/views/settings/settings-history";
import { type PageProps, pageId, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Help page" };

export default async function EditHelpPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const page = (await getHelpPage(desk.db, await pageId(props))) ?? notFound();
  const { cursor } = await pageQuery(props);
  const history = await helpHistory(desk.db, { pageId: page.id, cursor });
  return (
    <Page title="Edit a help page">
      <Card>
        <HelpEditor page={page} />
      </Card>
      <HelpChanges changes={history.data} />
      <PageLinks
        path={`/settings/help/${encodeURIComponent(page.id)}`}
        query={{ cursor }}
        next={history.next_cursor}
      />
    </Page>
  );
}
