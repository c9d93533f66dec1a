"use client";

import { type ReactNode, useEffect, useRef } from "react";
import type { z } from "zod";
import { brandStyle } from "@/components/chat/brand";
import { LanguageMenu } from "@/components/chat/language-menu";
import type { Sending } from "@/components/ui/forms/use-desk-form";
import type { Say } from "@/lib/domain/saying";
import type { Brand } from "@/lib/support/widget/brand";

interface PublicPageProps {
  brand: Brand;
  title: string;
  children: ReactNode;
}

/** For someone who is not signed in. A new title is a new step, and takes the focus. */
export function PublicPage({ brand, title, children }: PublicPageProps): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  const first = useRef<string | null>(title);
  useEffect(() => {
    if (title === first.current) return;
    first.current = null;
    heading.current?.focus();
  }, [title]);
  return (
    <main
      style={brandStyle(brand)}
      className="min-h-0 flex-1 overflow-y-auto print:overflow-visible"
    >
      <p className="truncate border-b bg-(--brand) px-4 py-4 text-center font-semibold text-(--on-brand) text-base print:text-ink">
        {brand.name}
      </p>
      <div className="mx-auto flex max-w-md flex-col gap-4 px-4 py-8">
        <h1 ref={heading} tabIndex={-1} className="font-semibold text-xl outline-none">
          {title}
        </h1>
        {children}
        <div className="mt-4 print:hidden">
          <LanguageMenu />
        </div>
      </div>
    </main>
  );
}

/** Marks each field that the server's schema refuses, in the reader's language. */
export function complainIn(
  say: Say,
  schema: z.ZodType,
  input: object,
  { complain }: Pick<Sending<unknown>, "complain">,
): void {
  for (const issue of schema.safeParse(input).error?.issues ?? []) {
    const words =
      issue.code === "too_big"
        ? say("form.too_long", { most: Number(issue.maximum) })
        : say(issue.code === "invalid_format" ? "form.not_an_email" : "form.required");
    complain(String(issue.path[0]), words);
  }
}
