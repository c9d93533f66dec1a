import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { WithdrawForm } from "@/components/public/withdraw-form";
import { currentSettings } from "@/lib/desk/settings/read";
import { brandOf } from "@/lib/support/widget/brand";
import { pageDesk, visitorSay } from "@/lib/web/pages";

export async function generateMetadata(): Promise<Metadata> {
  return { title: { absolute: (await visitorSay())("withdraw.title") } };
}

export default async function WithdrawPage(): Promise<ReactNode> {
  const desk = await pageDesk();
  const { shop } = await currentSettings(desk.db);
  if (shop.withdrawal_countries.length === 0) notFound();
  return <WithdrawForm brand={brandOf(shop)} sendsMail={desk.mail !== null} />;
}
