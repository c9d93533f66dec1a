import type { ReactNode } from "react";
import { SettingsForm } from "@/components/settings/form/settings-form";
import { RETURN_FIELDS } from "@/components/settings/return-fields";
import { ButtonLink } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { shownSettings } from "@/lib/desk/settings/read";
import { requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Returns" };

export default async function ReturnsPage(): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  return (
    <Page
      title="Returns"
      description="Each rule says whether the goods must come back, what may be kept, and what is deducted."
      actions={<ButtonLink href="/settings/policy">Rules</ButtonLink>}
    >
      <SettingsForm settings={await shownSettings(desk.db)} groups={RETURN_FIELDS} />
    </Page>
  );
}
