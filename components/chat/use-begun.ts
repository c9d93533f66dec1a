"use client";

import { useEffect, useState } from "react";
import type { RefundCard } from "@/lib/views/chat/cards";
import type { FormDraft } from "./guided-form";
import { keepDrafts, keptDrafts } from "./kept-drafts";
import { useSession } from "./session";

/** What the customer has begun in one conversation, and finds again on coming back to it. */
interface Begun {
  text?: string;
  correcting?: RefundCard;
  /** By the id of the request that is being changed, or "" for a new one. */
  forms?: Record<string, FormDraft | undefined>;
}

const HOME = "";

interface BegunHere {
  text: string;
  correcting?: RefundCard;
  formDraft: FormDraft;
  /** Names the form that `formDraft` belongs to. */
  formKey: string;
  keep(change: Pick<Begun, "text" | "correcting">): void;
  /** Null empties the form. */
  keepForm(change: FormDraft | null): void;
  /** Words typed on the first page were meant for the conversation that begins there. */
  carryTo(conversationId: string): void;
}

/** The words in the message box also outlive a reload. */
export function useBegun(conversationId: string | null): BegunHere {
  const { customerId } = useSession();
  const [begun, setBegun] = useState<Record<string, Begun | undefined>>({});
  const change = (place: string, next: (last: Begun) => Begun): void =>
    setBegun((all) => ({ ...all, [place]: { ...all[place], ...next(all[place] ?? {}) } }));

  useEffect(() => {
    const kept = Object.entries(keptDrafts(customerId));
    setBegun((all) => ({
      ...all,
      ...Object.fromEntries(
        kept.flatMap(([place, text]) =>
          all[place]?.text ? [] : [[place, { ...all[place], text }]],
        ),
      ),
    }));
  }, [customerId]);
  useEffect(() => {
    const texts = Object.entries(begun).flatMap(([place, one]) =>
      one?.text ? [[place, one.text]] : [],
    );
    keepDrafts(customerId, Object.fromEntries(texts));
  }, [customerId, begun]);

  const here = conversationId ?? HOME;
  const { text = "", correcting, forms } = begun[here] ?? {};
  const form = correcting?.id ?? "";
  return {
    text,
    correcting,
    formDraft: forms?.[form] ?? {},
    formKey: `${here}:${form}`,
    keep: (next) => change(here, () => next),
    keepForm: (next) =>
      change(here, (last) => ({
        forms: { ...last.forms, [form]: next ? { ...last.forms?.[form], ...next } : {} },
      })),
    carryTo: (id) =>
      setBegun((all) =>
        all[id]?.text
          ? all
          : {
              ...all,
              [id]: { ...all[id], text: all[HOME]?.text },
              [HOME]: { ...all[HOME], text: "" },
            },
      ),
  };
}
