import Form from "next/form";
import type { ReactNode } from "react";
import { OrderTable } from "@/components/orders/order-table";
import { Button, ButtonLink } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { TextLink } from "@/components/ui/links";
import { Card, Page } from "@/components/ui/page";
import { PageLinks } from "@/components/ui/page-links";
import { Empty } from "@/components/ui/states";
import { hasRole } from "@/lib/domain/actor";
import { searchOrders } from "@/lib/views/orders/order-search";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Orders" };

export default async function OrdersPage(props: PageProps): Promise<ReactNode> {
  const { desk, staff } = await requireStaff("support");
  const { q: typed, cursor } = await pageQuery(props);
  const q = typed?.trim() || undefined;
  const { data, next_cursor, customers, emails } = await searchOrders(desk.db, { q, cursor });
  const nothing = q ? (
    <Empty title="No order matches">
      Search by the start of an order's id, or by a customer's whole email.
    </Empty>
  ) : (
    <Empty
      title="No orders yet"
      action={hasRole(staff, "manager") && <ButtonLink href="/imports">Import orders</ButtonLink>}
    >
      They come from an import, or through the API.
    </Empty>
  );
  return (
    <Page title="Orders">
      <Form action="/orders" prefetch={false} role="search" className="flex max-w-lg gap-2">
        <Input
          key={q}
          label="Order id or email"
          hideLabel
          placeholder="Order id or email"
          name="q"
          type="search"
          defaultValue={q}
          className="flex-1"
        />
        <Button type="submit">Search</Button>
      </Form>
      {customers.length > 0 && (
        <Card title="Customers" flush>
          <ul className="divide-y">
            {customers.map(({ id, email, name }) => (
              <li key={id} className="px-4 py-2">
                <TextLink href={`/customers/${id}`}>{email}</TextLink>{" "}
                <span className="ml-2 text-muted">{name}</span>
              </li>
            ))}
          </ul>
        </Card>
      )}
      <Card flush>
        {data.length > 0 ? <OrderTable orders={data} emails={emails} /> : nothing}
        <PageLinks inCard path="/orders" query={{ q, cursor }} name="cursor" next={next_cursor} />
      </Card>
    </Page>
  );
}
