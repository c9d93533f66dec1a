"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { UseFormRegisterReturn } from "react-hook-form";
import { fetchJson } from "@/components/ui/fetch-json";
import { useLanguage, useSay } from "@/components/ui/language";
import { Loading, Notice } from "@/components/ui/states";
import type { ChatReason } from "@/lib/views/chat/reasons";
import { Failure } from "./paged";
import { passHeader, useSession } from "./session";

export function ReasonPicker({
  orderId,
  field,
}: {
  orderId: string;
  field: UseFormRegisterReturn;
}): ReactNode {
  const say = useSay();
  const { customerId, pass } = useSession();
  const { locale: lang } = useLanguage().reader;
  const reasons = useQuery({
    queryKey: ["reasons", customerId, orderId, lang],
    queryFn: () =>
      fetchJson<ChatReason[]>(
        `/api/chat/reasons?${new URLSearchParams({ order: orderId, lang })}`,
        {
          headers: passHeader(pass),
        },
      ),
  });
  if (!reasons.data)
    return reasons.error ? <Failure error={reasons.error} retry={reasons.refetch} /> : <Loading />;
  if (reasons.data.length === 0) return <Notice>{say("form.no_rules")}</Notice>;
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{say("form.reason")}</legend>
      <div className="divide-y overflow-hidden rounded-xl border">
        {reasons.data.map(({ reason, name, text }) => (
          <label key={reason} className="flex items-start gap-2 px-3 py-2 has-checked:bg-sunken">
            <input
              type="radio"
              {...field}
              value={reason}
              className="mt-0.5 size-4 shrink-0 accent-accent"
            />
            <span className="min-w-0">
              {name}
              <span className="block text-muted text-xs">{text}</span>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
