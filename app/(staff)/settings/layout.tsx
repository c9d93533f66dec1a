import type { ReactNode } from "react";
import { LinkTabs } from "@/components/ui/link-tabs";
import { hasRole, type Role } from "@/lib/domain/actor";
import { requireStaff } from "@/lib/web/pages";

const SECTIONS: { href: string; name: string; role: Role }[] = [
  { href: "/settings/policy", name: "Policy", role: "manager" },
  { href: "/settings/help", name: "Help pages", role: "manager" },
  { href: "/settings/model", name: "Model", role: "manager" },
  { href: "/settings/limits", name: "Limits", role: "manager" },
  { href: "/settings/approval", name: "Approval", role: "manager" },
  { href: "/settings/chat", name: "Chat", role: "manager" },
  { href: "/settings/staff", name: "Staff", role: "admin" },
  { href: "/settings/tokens", name: "Tokens", role: "manager" },
  { href: "/settings/webhooks", name: "Webhooks", role: "admin" },
  { href: "/settings/privacy", name: "Privacy", role: "admin" },
  { href: "/settings/history", name: "History", role: "manager" },
];

export default async function SettingsLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactNode> {
  const { staff } = await requireStaff("manager");
  return (
    <>
      <LinkTabs label="Settings" tabs={SECTIONS.filter(({ role }) => hasRole(staff, role))} />
      {children}
    </>
  );
}
