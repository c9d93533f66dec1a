import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Not allowed" };

export default async function NotAllowedPage(props: PageProps): Promise<ReactNode> {
  const { staff } = await requireStaff("support");
  const { needs } = await pageQuery(props);
  return (
    <Empty
      title={`That page needs the ${needs === "admin" ? "admin" : "manager"} role`}
      action={<ButtonLink href="/inbox">Back to the inbox</ButtonLink>}
    >
      You are signed in as {staff.role}. An admin can change your role.
    </Empty>
  );
}
