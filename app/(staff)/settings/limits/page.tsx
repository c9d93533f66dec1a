import type { ReactNode } from "react";
import { SettingsForm } from "@/components/settings/form/settings-form";
import { LIMIT_FIELDS } from "@/components/settings/limit-fields";
import { Page } from "@/components/ui/page";
import { limitWarning } from "@/lib/agent/limit-warning";
import { shownSettings } from "@/lib/desk/settings/read";
import { requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Limits" };

export default async function LimitsPage(): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const settings = await shownSettings(desk.db);
  return (
    <Page
      title="Limits"
      description={`The worst that the model can do. A run that reaches a limit stops, says so, and comes to staff. Costs are in ${settings.model.currency}. Empty a box to restore its default.`}
    >
      <SettingsForm settings={settings} groups={LIMIT_FIELDS} warning={limitWarning(settings)} />
    </Page>
  );
}
