"use client";

import { ReceiptText } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Page } from "@/lib/domain/page";
import type { RefundCard as Refund } from "@/lib/views/chat/cards";
import { BrandButton } from "./brand";
import { ListEnd, rowsOf } from "./paged";
import { RefundCard } from "./refund-card";
import { useChatPages, useSession } from "./session";

/**
 * What a customer sees before choosing a conversation. `children` stands in for the sidebar on a
 * narrow screen.
 */
export function Home({ onForm, children }: { onForm(): void; children: ReactNode }): ReactNode {
  const { hasAssistant } = useSession().shop;
  const refunds = useChatPages<Page<Refund>>("refunds", { limit: "4" });
  const FormButton = hasAssistant ? Button : BrandButton;
  return (
    <div className="flex flex-col gap-6 py-2">
      <div className="flex flex-col items-start gap-2">
        <h2 className="font-semibold text-2xl">How can we help?</h2>
        <p className="mb-1 text-muted">
          {hasAssistant
            ? "Tell our AI assistant what happened, or use the form. You can ask for a person at any time."
            : "The form is the quickest way to ask for a refund. For anything else, write below and our staff will answer."}
        </p>
        <FormButton onClick={onForm}>
          <ReceiptText size={16} aria-hidden /> Request a refund
        </FormButton>
      </div>
      {(rowsOf(refunds).length > 0 || refunds.error) && (
        <section aria-labelledby="your-refunds" className="flex flex-col gap-2">
          <h2 id="your-refunds" className="font-medium">
            Your refunds
          </h2>
          <div className="grid gap-2 lg:grid-cols-2">
            {rowsOf(refunds).map((refund) => (
              <RefundCard key={refund.id} refund={refund} />
            ))}
          </div>
          <ListEnd pages={refunds} more="Show older refunds" />
        </section>
      )}
      <div className="-mx-3 flex flex-col gap-1 md:hidden">
        <h2 className="px-3 font-medium">Your conversations</h2>
        {children}
      </div>
    </div>
  );
}
