import type { ReactNode } from "react";
import { EraseForm } from "@/components/settings/privacy/erase-form";
import { ExportForm } from "@/components/settings/privacy/export-form";
import { RetentionForm } from "@/components/settings/privacy/retention-form";
import { Button } from "@/components/ui/button";
import { Card, Page } from "@/components/ui/page";
import { shownSettings } from "@/lib/desk/settings/read";
import { requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Privacy and backup" };

export default async function PrivacyPage(): Promise<ReactNode> {
  const { desk } = await requireStaff("admin");

  return (
    <Page
      title="Privacy and backup"
      description="Words can be removed. Orders, amounts, costs, the ledger and the audit log always stay."
    >
      <Card
        title="Keep transcripts"
        description="Messages, photos, notes and the text of traces. A conversation with an open case is kept."
      >
        <RetentionForm settings={await shownSettings(desk.db)} />
      </Card>
      <Card
        title="Export a customer"
        description="All that the desk holds on them, as one JSON file. It has staff's notes too, so read it before you pass it on."
      >
        <ExportForm />
      </Card>
      <Card
        title="Erase a customer"
        description="Their name, address and words. You see what the desk holds before anything is erased."
      >
        <EraseForm />
      </Card>
      <Card
        title="Backup"
        description="One file with everything, for “refund-desk restore”. It holds customers' data and the key to sessions, so keep it safe."
      >
        <form method="post" action="/api/v1/backup">
          <Button type="submit">Download a backup</Button>
        </form>
      </Card>
    </Page>
  );
}
