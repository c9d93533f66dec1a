"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { choose } from "@/app/(customer)/chat/actions";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/fields";
import { useSay } from "@/components/ui/language";
import { Notice } from "@/components/ui/states";
import type { Settlement } from "@/lib/domain/returns";
import type { ReturnCard } from "@/lib/views/chat/return-card";
import { useChatAction } from "./session";

interface EndingChoiceProps {
  refundId: string;
  choice: NonNullable<ReturnCard["choice"]>;
}

/** Something other than money, which the customer's own click agrees to. */
export function EndingChoice({ refundId: refund_id, choice }: EndingChoiceProps): ReactNode {
  const { offered, wish, note, agreed } = choice;
  const say = useSay();
  const { run, pending, error } = useChatAction(choose);
  const [draft, setDraft] = useState<{ as: Settlement; note: string } | null>(null);
  const save = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    const words = draft?.as === "store_credit" ? null : draft?.note.trim() || null;
    if (draft && (await run({ refund_id, wish: draft.as, note: words })).ok) setDraft(null);
  };
  const wrap = "h-auto! min-h-9 whitespace-normal!";
  const form = draft && (
    <form method="post" className="flex flex-col gap-2" onSubmit={save}>
      <Select
        label={say("wish.instead")}
        value={draft.as}
        onChange={({ target }) => setDraft({ ...draft, as: target.value as Settlement })}
      >
        {offered.map((as) => (
          <option key={as} value={as}>
            {say("card.ending", { as })}
          </option>
        ))}
      </Select>
      {draft.as !== "store_credit" && (
        <Input
          label={say("wish.note")}
          maxLength={200}
          value={draft.note}
          onChange={({ target }) => setDraft({ ...draft, note: target.value })}
        />
      )}
      <div className="flex flex-wrap gap-2">
        <Button type="submit" variant="primary" className={wrap} disabled={pending}>
          {say("wish.agree", { as: draft.as })}
        </Button>
        <Button variant="quiet" onClick={() => setDraft(null)}>
          {say("return.cancel")}
        </Button>
      </div>
    </form>
  );
  const chosen = wish && (
    <>
      <p aria-live="polite">
        {say("wish.asked", { as: wish })} {note && <q>{note}</q>}
      </p>
      <div className="flex flex-wrap gap-2">
        {!agreed && (
          <Button
            variant="primary"
            className={wrap}
            disabled={pending}
            onClick={() => run({ refund_id, wish })}
          >
            {say("wish.agree", { as: wish })}
          </Button>
        )}
        <Button className={wrap} disabled={pending} onClick={() => run({ refund_id, wish: null })}>
          {say("wish.money")}
        </Button>
      </div>
    </>
  );
  return (
    <div className="flex flex-col gap-2 border-t pt-2">
      {form ?? chosen ?? (
        <Button
          className={`self-start ${wrap}`}
          onClick={() => setDraft({ as: offered[0] ?? "replacement", note: "" })}
        >
          {say("wish.other")}
        </Button>
      )}
      <Notice tone="bad">{error}</Notice>
    </div>
  );
}
