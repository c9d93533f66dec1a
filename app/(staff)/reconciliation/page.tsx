import type { Metadata } from "next";
import { type ReactNode, Suspense } from "react";
import { BookLines } from "@/components/money/book-lines";
import { ApprovedTotals, LedgerTotals } from "@/components/money/book-totals";
import { DownloadButton } from "@/components/money/download-button";
import { TestMode } from "@/components/money/test-mode";
import { Button, ButtonLink } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { Page } from "@/components/ui/page";
import { Loading, Notice } from "@/components/ui/states";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { dayIn } from "@/lib/domain/days";
import { addDays } from "@/lib/domain/period";
import { type Period, readPeriod } from "@/lib/views/money/books/period";
import { reconcile } from "@/lib/views/money/books/reconcile";
import { totalsOf } from "@/lib/views/money/books/totals";
import { postingsOf } from "@/lib/views/money/ledger";
import { inTestMode } from "@/lib/views/money/payouts";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata: Metadata = { title: "Reconciliation" };

async function Books({ desk, period }: { desk: Desk; period: Period }): Promise<ReactNode> {
  const [totals, postings] = await Promise.all([
    totalsOf(desk.db, period),
    postingsOf(desk.db, {
      from: period.firstDay,
      to: period.lastDay,
      currency: period.currency ?? undefined,
    }),
  ]);
  return (
    <>
      <LedgerTotals postings={postings} />
      <ApprovedTotals totals={totals} />
      <Suspense fallback={<Loading what="Reading the provider's record" />}>
        <BookLines reconciling={reconcile(desk, period)} />
      </Suspense>
    </>
  );
}

export default async function ReconciliationPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const asked = await pageQuery(props);
  const now = desk.clock.now();
  const zone = (await currentSettings(desk.db)).shop.time_zone;
  const period = readPeriod(asked, now, zone);
  const { from, to, currency } = period.ok
    ? { from: period.value.firstDay, to: period.value.lastDay, currency: period.value.currency }
    : asked;
  const query = new URLSearchParams({
    from: from ?? "",
    to: to ?? "",
    currency: currency ?? "",
  }).toString();
  const lastMonthEnd = addDays(`${dayIn(now, zone).slice(0, 8)}01`, -1);
  return (
    <Page
      title="Reconciliation"
      description={`What was paid, beside what was approved and what the provider has on record. The shop's time zone is ${zone}.`}
    >
      <TestMode labels={inTestMode(desk)} />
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
        <DownloadButton path="/api/console/ledger/export">Download CSV</DownloadButton>
        <DownloadButton path="/api/console/reconciliation/export">
          Download comparison
        </DownloadButton>
      </form>
      {period.ok ? (
        <Books desk={desk} period={period.value} />
      ) : (
        <Notice tone="bad">{period.message}</Notice>
      )}
    </Page>
  );
}
