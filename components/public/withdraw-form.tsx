"use client";

import { type ReactNode, useState } from "react";
import type { z } from "zod";
import { withdraw } from "@/app/(customer)/public-actions";
import { BrandButton } from "@/components/chat/brand";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { Form } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { useSay } from "@/components/ui/language";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";
import { useRequestId } from "@/components/ui/use-request-id";
import { withdrawalInput } from "@/lib/domain/input/public-forms";
import { ok } from "@/lib/domain/result";
import type { Brand } from "@/lib/support/widget/brand";
import { complainIn, PublicPage } from "./public-page";

const detailsInput = withdrawalInput.omit({ request_id: true });

type Details = z.infer<typeof detailsInput>;

function Content({ details }: { details: Details }): ReactNode {
  return (
    <blockquote className="wrap-anywhere whitespace-pre-line rounded-md border bg-surface px-3 py-2">
      {useSay()("withdraw.notice", details)}
    </blockquote>
  );
}

function Confirmation({
  details,
  onBack,
  onReceived,
}: {
  details: Details;
  onBack(): void;
  onReceived(at: string): void;
}): ReactNode {
  const say = useSay();
  const { run, pending, error } = useAction(withdraw);
  const withRequestId = useRequestId();
  const confirm = async (): Promise<void> => {
    const answer = await withRequestId(details, (request_id) => run({ ...details, request_id }));
    if (answer.ok) onReceived(answer.value.receivedAt);
  };
  return (
    <>
      <Content details={details} />
      <Notice tone="bad">{error}</Notice>
      <BrandButton disabled={pending} onClick={confirm}>
        {say("withdraw.confirm")}
      </BrandButton>
      <Button variant="quiet" disabled={pending} onClick={onBack}>
        {say("withdraw.back")}
      </Button>
    </>
  );
}

/** The two steps that the law names, then a receipt that can be kept. */
export function WithdrawForm({
  brand,
  sendsMail,
}: {
  brand: Brand;
  sendsMail: boolean;
}): ReactNode {
  const say = useSay();
  const [details, setDetails] = useState<Details | null>(null);
  const [receivedAt, setReceivedAt] = useState<string | null>(null);
  const form = useDeskForm({
    values: { name: "", order: "", email: "" },
    schema: detailsInput,
    toInput(typed, sending) {
      complainIn(say, detailsInput, typed, sending);
      return typed;
    },
    action: async (typed: Details) => ok(detailsInput.parse(typed)),
    afterSave: "keep",
    warnsOfUnsaved: false,
    onSaved: setDetails,
  });
  if (details && receivedAt)
    return (
      <PublicPage brand={brand} title={say("withdraw.subject")}>
        <Notice tone="good">{say("withdraw.received", { at: { at: receivedAt } })}</Notice>
        <Content details={details} />
        <p className="text-muted">
          {say(sendsMail ? "withdraw.mail_follows" : "withdraw.no_mail")}
        </p>
        <Button className="print:hidden" onClick={() => window.print()}>
          {say("withdraw.print")}
        </Button>
      </PublicPage>
    );
  if (details)
    return (
      <PublicPage brand={brand} title={say("withdraw.review")}>
        <Confirmation
          details={details}
          onBack={() => setDetails(null)}
          onReceived={setReceivedAt}
        />
      </PublicPage>
    );
  return (
    <PublicPage brand={brand} title={say("withdraw.title")}>
      <p className="text-muted">{say("withdraw.intro")}</p>
      <Form form={form}>
        <Input label={say("form.name")} autoComplete="name" {...form.field("name")} />
        <Input label={say("form.order")} autoComplete="off" {...form.field("order")} />
        <Input
          label={say("form.email")}
          hint={say("withdraw.email_hint")}
          type="email"
          autoComplete="email"
          {...form.field("email")}
        />
        <BrandButton type="submit">{say("withdraw.start")}</BrandButton>
      </Form>
    </PublicPage>
  );
}
