import type { ReactNode } from "react";
import { APPROVAL_FIELDS } from "@/components/settings/approval-fields";
import { SettingsForm } from "@/components/settings/form/settings-form";
import { ButtonLink } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { shownSettings } from "@/lib/desk/settings/read";
import { requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Approval limits" };

export default async function ApprovalPage(): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  return (
    <Page
      title="Approval limits"
      description="No refund is paid without an approval. Empty a box to restore its default."
      actions={<ButtonLink href="/approvals">Standing approvals</ButtonLink>}
    >
      <SettingsForm settings={await shownSettings(desk.db)} groups={APPROVAL_FIELDS} />
    </Page>
  );
}
