import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PayoutControls } from "@/components/money/payout-controls";
import { PayoutLists } from "@/components/money/payout-lists";
import { TestMode } from "@/components/money/test-mode";
import { ButtonLink } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { hasRole } from "@/lib/domain/actor";
import { firstPayoutPages, inTestMode, payoutControls } from "@/lib/views/money/payouts";
import { requireStaff } from "@/lib/web/pages";

export const metadata: Metadata = { title: "Payouts" };

export default async function PayoutsPage(): Promise<ReactNode> {
  const { desk, staff } = await requireStaff("support");
  const isManager = hasRole(staff, "manager");
  return (
    <Page
      title="Payouts"
      description="Approved refunds on their way to customers, and why any of them waits."
      actions={
        isManager && (
          <ButtonLink href="/reconciliation" prefetch={false}>
            Reconcile
          </ButtonLink>
        )
      }
    >
      <TestMode labels={inTestMode(desk)} />
      {isManager && <PayoutControls initial={await payoutControls(desk)} />}
      <PayoutLists isManager={isManager} firstPages={await firstPayoutPages(desk)} />
    </Page>
  );
}
