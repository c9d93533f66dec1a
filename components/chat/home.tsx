"use client";

import { ReceiptText } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useSay } from "@/components/ui/language";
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
  const say = useSay();
  const { hasAssistant } = useSession().shop;
  const refunds = useChatPages<Page<Refund>>("refunds", { limit: "4" });
  const FormButton = hasAssistant ? Button : BrandButton;
  return (
    <div className="flex flex-col gap-6 py-2">
      <div className="flex flex-col items-start gap-2">
        <h2 className="font-semibold text-2xl">{say("home.title")}</h2>
        <p className="mb-1 text-muted">
          {say(hasAssistant ? "home.with_assistant" : "home.with_form")}
        </p>
        <FormButton onClick={onForm}>
          <ReceiptText size={16} aria-hidden /> {say("form.title")}
        </FormButton>
      </div>
      {(rowsOf(refunds).length > 0 || refunds.error) && (
        <section aria-labelledby="your-refunds" className="flex flex-col gap-2">
          <h2 id="your-refunds" className="font-medium">
            {say("home.refunds")}
          </h2>
          <div className="grid grid-cols-1 gap-2 lg:grid-cols-2">
            {rowsOf(refunds).map((refund) => (
              <RefundCard key={refund.id} refund={refund} />
            ))}
          </div>
          <ListEnd pages={refunds} more={say("home.older")} />
        </section>
      )}
      <div className="-mx-3 flex flex-col gap-1 md:hidden">
        <h2 className="px-3 font-medium">{say("chat.conversations")}</h2>
        {children}
      </div>
    </div>
  );
}
