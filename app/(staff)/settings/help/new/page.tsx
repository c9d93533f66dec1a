import type { ReactNode } from "react";
import { HelpEditor } from "@/components/settings/help/help-editor";
import { Card, Page } from "@/components/ui/page";
import { requireStaff } from "@/lib/web/pages";

export const metadata = { title: "New help page" };

export default async function NewHelpPage(): Promise<ReactNode> {
  await requireStaff("manager");
  return (
    <Page title="New help page">
      <Card>
        <HelpEditor />
      </Card>
    </Page>
  );
}
