import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ContactForm } from "@/components/public/contact-form";
import { currentSettings } from "@/lib/desk/settings/read";
import { sayTo } from "@/lib/domain/saying";
import { brandOf } from "@/lib/support/widget/brand";
import { visitorReader } from "@/lib/web/language";
import { pageDesk } from "@/lib/web/pages";

export async function generateMetadata(): Promise<Metadata> {
  return { title: { absolute: sayTo(await visitorReader(await pageDesk()))("contact.title") } };
}

export default async function ContactPage(): Promise<ReactNode> {
  const desk = await pageDesk();
  const { shop } = await currentSettings(desk.db);
  return (
    <ContactForm brand={brandOf(shop)} offersWithdrawal={shop.withdrawal_countries.length > 0} />
  );
}
