import type { ReactNode } from "react";
import { AlertList } from "@/components/reports/alert-list";
import { ButtonLink } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Alerts" };

export default async function AlertsPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const view = (await pageQuery(props)).view === "dismissed" ? "dismissed" : "open";
  const tab = (to: typeof view, name: string): ReactNode => (
    <ButtonLink
      href={`/alerts?view=${to}`}
      prefetch={false}
      variant={to === view ? "plain" : "quiet"}
      aria-current={to === view}
    >
      {name}
    </ButtonLink>
  );
  return (
    <Page
      title="Alerts"
      description={
        desk.mail
          ? "Each alert also goes by mail to managers and admins."
          : "Alerts show only here, because no mail server is set (SMTP_URL)."
      }
      actions={
        <>
          {tab("open", "Open")}
          {tab("dismissed", "Dismissed")}
        </>
      }
    >
      <AlertList view={view} />
    </Page>
  );
}
