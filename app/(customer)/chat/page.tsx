import type { Metadata, Viewport } from "next";
import type { ReactNode } from "react";
import { ChatPage } from "@/components/chat/chat-page";
import { whyNoModel } from "@/lib/agent/availability";
import { currentSettings } from "@/lib/desk/settings/read";
import { brandOf } from "@/lib/support/widget/brand";
import { requireCustomer, visitorSay } from "@/lib/web/pages";

export async function generateMetadata(): Promise<Metadata> {
  return { title: { absolute: (await visitorSay())("chat.title") } };
}

// Keeps the header and the box to write in on screen above a phone's keyboard.
export const viewport: Viewport = { interactiveWidget: "resizes-content" };

export default async function CustomerChatPage(): Promise<ReactNode> {
  const { desk, customer } = await requireCustomer();
  const settings = await currentSettings(desk.db);
  const shop = { brand: brandOf(settings.shop), hasAssistant: whyNoModel(desk, settings) === null };
  return <ChatPage shop={shop} customerId={customer.id} email={customer.email} />;
}
