import type { ReactNode } from "react";
import { AccessHistory } from "@/components/settings/staff/access-history";
import { NewToken } from "@/components/settings/staff/new-token";
import { RevokeToken } from "@/components/settings/staff/revoke-token";
import { ButtonLink } from "@/components/ui/button";
import { Card, Page } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { hasRole } from "@/lib/domain/actor";
import { label } from "@/lib/domain/words";
import { accessHistory, listStaff, listTokens, type TokenRow } from "@/lib/views/settings/staff";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "API tokens" };

const COLUMNS: Column<TokenRow>[] = [
  {
    head: "Name",
    cell: ({ name }) => <p className="wrap-anywhere min-w-28 font-medium">{name}</p>,
  },
  { head: "Acts as", cell: ({ owner }) => <p className="wrap-anywhere min-w-28">{owner.name}</p> },
  { head: "Role", cell: ({ owner }) => (owner.disabled ? "None: disabled" : label(owner.role)) },
  { head: "Created", cell: ({ createdAt }) => <Time at={createdAt} /> },
  { head: "Change", numeric: true, cell: ({ id, name }) => <RevokeToken id={id} name={name} /> },
];

export default async function TokensPage(props: PageProps): Promise<ReactNode> {
  const { desk, staff } = await requireStaff("manager");
  const tokens = await listTokens(desk, staff, (await pageQuery(props)).cursor);
  const owners = hasRole(staff, "admin") ? [staff, ...(await listStaff(desk)).data] : [staff];
  return (
    <Page
      title="API tokens"
      description="A token acts as its owner, in the role that they have now. For a program that needs fewer rights than yours, an admin adds it under Team."
      actions={<NewToken />}
    >
      <Card flush>
        {tokens.data.length === 0 ? (
          <Empty title="No tokens">Your shop's systems need one to send orders.</Empty>
        ) : (
          <Table label="Tokens" columns={COLUMNS} rows={tokens.data} rowKey={({ id }) => id} />
        )}
      </Card>
      {tokens.next_cursor && (
        <ButtonLink href={`?cursor=${tokens.next_cursor}`} className="self-start">
          Earlier tokens
        </ButtonLink>
      )}
      <AccessHistory changes={await accessHistory(desk, "token", owners)} />
    </Page>
  );
}
