import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { HelpEditor } from "@/components/settings/help/help-editor";
import { HelpChanges } from "@/components/settings/history/help-changes";
import { OlderLink } from "@/components/settings/older-link";
import { Card, Page } from "@/components/ui/page";
import { getHelpPage } from "@/lib/views/help-pages";
import { helpHistory } from "@/lib/views/settings-history";
import { type PageProps, pageId, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Help page" };

export default async function EditHelpPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const page = (await getHelpPage(desk.db, await pageId(props))) ?? notFound();
  const history = await helpHistory(desk.db, { pageId: page.id, cursor: (await pageQuery(props)).cursor });
  return (
    <Page title="Edit a help page">
      <Card>
        <HelpEditor page={page} />
      </Card>
      <HelpChanges changes={history.data} />
      <OlderLink cursor={history.next_cursor} />
    </Page>
  );
}
