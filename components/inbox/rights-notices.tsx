"use client";

import { useQueryClient } from "@tanstack/react-query";
import { format, parseISO } from "date-fns";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { z } from "zod";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { Notice } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { id } from "@/lib/domain/input/fields";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import type { Sender } from "@/lib/views/inbox/case-rights";
import { act } from "./command";

function dayWords(day: string): string {
  return format(parseISO(day), "d MMM yyyy");
}

function LinkDialog({ detail, onClose }: { detail: CaseDetail; onClose(): void }): ReactNode {
  const queries = useQueryClient();
  const [seen] = useState({ case_id: detail.id, case_version: detail.version });
  const form = useDeskForm({
    values: { order_id: detail.rights.sender?.order?.id ?? "" },
    schema: z.object({ order_id: id }),
    toInput: (typed, { requestId }) => ({ ...typed, ...seen, request_id: requestId }),
    action: (input: typeof seen & { order_id: string }) => act("link", input),
    warnsOfUnsaved: false,
    onSaved: () => queries.invalidateQueries().then(onClose),
  });
  return (
    <Dialog
      title={`Link ${detail.customer.email} to an order`}
      description="Whoever has that address can then sign in, see the order with its prices, and ask for a refund on it. The money goes back to the order's own payment. An order number and a postcode can be read off a parcel, so be sure first."
      onClose={onClose}
    >
      <Form form={form}>
        <Input label="Order" autoComplete="off" {...form.field("order_id")} />
        <Submit form={form}>Link</Submit>
      </Form>
    </Dialog>
  );
}

function WhatFits({ namedOrder, namedPostcode, order }: Sender): ReactNode {
  if (!order) return namedOrder && ` They name order “${namedOrder}”, which is not on record.`;
  const postcode =
    order.postcodeFits === null
      ? "cannot be checked"
      : `${order.postcodeFits ? "fits" : "does not fit"} it`;
  return (
    <>
      {" They name "}
      <Link href={`/orders/${encodeURIComponent(order.id)}`} prefetch={false} className="underline">
        order {order.id}
      </Link>
      {order.isTheirs ? ", which this address may ask about." : ", which is under another address."}
      {namedPostcode && ` Their postcode “${namedPostcode}” ${postcode}.`}
    </>
  );
}

function Unverified({ detail, sender }: { detail: CaseDetail; sender: Sender }): ReactNode {
  const [isLinking, setIsLinking] = useState(false);
  const { notice, hasAddress } = sender;
  const isLoose = !detail.order && (!sender.order?.isTheirs || notice?.isTied === false);
  return (
    <Notice tone="warn" className="flex flex-wrap items-center justify-between gap-2">
      <p className="wrap-anywhere min-w-0 flex-1 basis-72">
        {sender.unverified ? (
          <>
            <strong>Unverified:</strong> nothing proves who wrote.
          </>
        ) : (
          "They wrote without signing in, and have since answered our mail."
        )}
        {!hasAddress && " They gave no address, so no answer can reach them."}
        {!detail.order && <WhatFits {...sender} />}
        {notice && (
          <>
            {" The notice came on "}
            <Time at={notice.at} />. If it is valid, repay by {dayWords(notice.repayDay)}.
          </>
        )}
      </p>
      {isLoose && hasAddress && !detail.closed && (
        <Button size="small" onClick={() => setIsLinking(true)}>
          Link to an order
        </Button>
      )}
      {isLinking && <LinkDialog detail={detail} onClose={() => setIsLinking(false)} />}
    </Notice>
  );
}

/** What comes before all else on a case. */
export function RightsNotices({ detail }: { detail: CaseDetail }): ReactNode {
  const { disputed, repayBy, sender } = detail.rights;
  const isLate = repayBy !== null && new Date(repayBy.at) < new Date();
  return (
    <>
      {disputed && (
        <Notice tone="bad">
          <strong>Chargeback:</strong> this order's payment is disputed with the bank. A refund
          could pay the customer twice.
        </Notice>
      )}
      {repayBy && (
        <Notice tone={isLate ? "bad" : "accent"}>
          <strong>Repay by {dayWords(repayBy.day)}</strong>
          {isLate ? ", which has passed" : ""}: a withdrawal by law.
          {Boolean(detail.parcel?.awaited.length) &&
            " You may wait for the goods, or for proof of posting."}
        </Notice>
      )}
      {/* A waiting refund has the mark among its facts. */}
      {sender && detail.kind !== "refund" && <Unverified detail={detail} sender={sender} />}
    </>
  );
}
