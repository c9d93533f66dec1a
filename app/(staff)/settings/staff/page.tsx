import type { ReactNode } from "react";
import { AccessHistory } from "@/components/settings/staff/access-history";
import { AddStaff } from "@/components/settings/staff/add-staff";
import { StaffTable } from "@/components/settings/staff/staff-table";
import { ButtonLink } from "@/components/ui/button";
import { Card, Page } from "@/components/ui/page";
import { accessHistory, listStaff } from "@/lib/views/settings/staff";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Team" };

export default async function StaffPage(props: PageProps): Promise<ReactNode> {
  const { desk, staff } = await requireStaff("admin");
  const people = await listStaff(desk, (await pageQuery(props)).cursor);
  return (
    <Page
      title="Team"
      description="Support decides cases within its limit. Managers also read traces and costs, and change the rules. Admins also manage people and data. A change takes effect at once."
      actions={<AddStaff />}
    >
      <Card flush>
        <StaffTable people={people.data} selfId={staff.id} />
      </Card>
      {people.next_cursor && (
        <ButtonLink href={`?cursor=${people.next_cursor}`} className="self-start">
          Earlier staff
        </ButtonLink>
      )}
      <AccessHistory changes={await accessHistory(desk, "staff", people.data)} />
    </Page>
  );
}
