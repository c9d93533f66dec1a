import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { DemoGuide } from "@/components/demo/demo-guide";
import { hasRole } from "@/lib/domain/actor";
import { signedInStaff } from "@/lib/web/callers";
import { pageDesk } from "@/lib/web/pages";

export default async function StartPage(): Promise<ReactNode> {
  const desk = await pageDesk();
  if (desk.demo) return <DemoGuide hasModel={desk.model !== null} />;
  const staff = await signedInStaff(desk);
  if (!staff) redirect("/sign-in");
  const isNew =
    hasRole(staff, "manager") && !(await desk.db.order.findFirst({ select: { id: true } }));
  redirect(isNew ? "/setup" : "/inbox");
}
