"use client";

import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/fields";
import { Card } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { count } from "@/lib/domain/words";
import type { Preview } from "@/lib/imports/preview-import";
import { Figures } from "./figures";

export type Consents = Partial<Record<"change_owners" | "accept_older", string>>;

interface ChangesProps {
  preview: Preview;
  consents: Consents;
  onConsent(consents: Consents): void;
}

export function Changes({ preview, consents, onConsent }: ChangesProps): ReactNode {
  const { changes, ownerChanges, skippedCount, doubtful, firstDoubt } = preview;
  const consent = (name: keyof Consents, label: string, hint: string): ReactNode => (
    <Checkbox
      label={label}
      hint={hint}
      checked={Boolean(consents[name])}
      onChange={({ target }) => onConsent({ ...consents, [name]: target.checked ? "true" : "" })}
    />
  );
  return (
    <Card title="What will change">
      <Figures
        figures={{
          New: changes.created,
          Updated: changes.updated,
          Unchanged: changes.unchanged,
          "Older, left alone": changes.older,
          Skipped: skippedCount,
        }}
      />
      {ownerChanges > 0 &&
        consent(
          "change_owners",
          `Give ${count(ownerChanges, "order")} to the customer that this file names`,
          "The desk has another customer under the same order number. Unless you tick this, those rows are skipped.",
        )}
      {(changes.older > 0 || consents.accept_older) &&
        consent(
          "accept_older",
          "Store orders that look older than the desk's",
          "Tick this only if the file corrects them, such as an order that was marked delivered by mistake.",
        )}
      {firstDoubt && (
        <Notice tone="warn">
          Staff will be asked to check refunds on {count(doubtful, "order")}. The first is{" "}
          {firstDoubt.order_id}: {firstDoubt.text}
        </Notice>
      )}
    </Card>
  );
}
