import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ContactForm } from "@/components/public/contact-form";
import { currentSettings } from "@/lib/desk/settings/read";
import { brandOf } from "@/lib/support/widget/brand";
import { pageDesk, visitorSay } from "@/lib/web/pages";

export async function generateMetadata(): Promise<Metadata> {
  return { title: { absolute: (await visitorSay())("contact.title") } };
}

export default async function ContactPage(): Promise<ReactNode> {
  const desk = await pageDesk();
  const { shop } = await currentSettings(desk.db);
  return (
    <ContactForm brand={brandOf(shop)} offersWithdrawal={shop.withdrawal_countries.length > 0} />
  );
}
