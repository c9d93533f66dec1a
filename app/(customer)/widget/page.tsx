import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Widget } from "@/components/chat/widget";
import { whyNoModel } from "@/lib/agent/availability";
import { currentSettings } from "@/lib/desk/settings/read";
import { brandOf } from "@/lib/support/widget/brand";
import { chatOrigins } from "@/lib/support/widget/storefront";
import { pageDesk, visitorSay } from "@/lib/web/pages";

export async function generateMetadata(): Promise<Metadata> {
  return { title: { absolute: (await visitorSay())("chat.title") }, robots: { index: false } };
}

export default async function WidgetPage(): Promise<ReactNode> {
  const desk = await pageDesk();
  const settings = await currentSettings(desk.db);
  const shop = { brand: brandOf(settings.shop), hasAssistant: whyNoModel(desk, settings) === null };
  return <Widget shop={shop} origins={await chatOrigins(desk)} />;
}
