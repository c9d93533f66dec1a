import type { ReactNode } from "react";
import { Widget } from "@/components/chat/widget";
import { whyNoModel } from "@/lib/agent/availability";
import { currentSettings } from "@/lib/desk/settings/read";
import { brandOf } from "@/lib/support/widget/brand";
import { pageDesk } from "@/lib/web/pages";

export const metadata = { title: { absolute: "Support chat" }, robots: { index: false } };

export default async function WidgetPage(): Promise<ReactNode> {
  const desk = await pageDesk();
  const settings = await currentSettings(desk.db);
  const shop = { brand: brandOf(settings.shop), hasAssistant: whyNoModel(desk, settings) === null };
  return <Widget shop={shop} origins={settings.widget.origins} />;
}
