import type { Metadata } from "next";
import { type ReactNode, Suspense } from "react";
import { BookLines } from "@/components/money/book-lines";
import { ApprovedTotals, LedgerTotals } from "@/components/money/book-totals";
import { Button, ButtonLink, buttonClass } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { Page } from "@/components/ui/page";
import { Loading, Notice } from "@/components/ui/states";
import type { Desk } from "@/lib/desk/desk";
import { DAY_MS, later, utcDay } from "@/lib/domain/clock";
import { type Period, readPeriod } from "@/lib/refunds/books/period";
import { reconcile } from "@/lib/refunds/books/reconcile";
import { postingsOf, totalsOf } from "@/lib/refunds/books/totals";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata: Metadata = { title: "Reconciliation" };

async function Books({ desk, period }: { desk: Desk; period: Period }): Promise<ReactNode> {
  const [totals, postings] = await Promise.all([
    totalsOf(desk.db, period),
    postingsOf(desk.db, period),
  ]);
  return (
    <>
      <ApprovedTotals totals={totals} />
      <LedgerTotals postings={postings} />
      <Suspense fallback={<Loading what="Reading Stripe's record" />}>
        <BookLines
          reconciling={reconcile(desk, period)}
          hasStripe={desk.payouts.stripe !== undefined}
        />
      </Suspense>
    </>
  );
}

export default async function ReconciliationPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const asked = await pageQuery(props);
  const now = desk.clock.now();
  const period = readPeriod(asked, now);
  const { from, to, currency } = period.ok
    ? { from: period.value.firstDay, to: period.value.lastDay, currency: period.value.currency }
    : asked;
  const query = new URLSearchParams({
    from: from ?? "",
    to: to ?? "",
    currency: currency ?? "",
  }).toString();
  const lastMonthEnd = utcDay(later(now, -now.getUTCDate() * DAY_MS));
  return (
    <Page
      title="Reconciliation"
      description="What staff approved, beside what was paid. Days are in UTC."
      actions={
        period.ok && (
          <a href={`/api/console/reconciliation/export?${query}`} className={buttonClass()}>
            Download CSV
          </a>
        )
      }
    >
      <form key={query} className="grid grid-cols-2 items-end gap-2 sm:flex sm:flex-wrap">
        <Input label="From" name="from" type="date" defaultValue={from} />
        <Input label="To" name="to" type="date" defaultValue={to} />
        <Input
          label="Currency"
          name="currency"
          defaultValue={currency ?? ""}
          placeholder="All"
          maxLength={3}
          className="sm:w-24"
        />
        <Button type="submit">Show</Button>
        <ButtonLink href={`/reconciliation?to=${lastMonthEnd}`} prefetch={false} variant="quiet">
          Last month
        </ButtonLink>
      </form>
      {period.ok ? (
        <Books desk={desk} period={period.value} />
      ) : (
        <Notice tone="bad">{period.message}</Notice>
      )}
    </Page>
  );
}
