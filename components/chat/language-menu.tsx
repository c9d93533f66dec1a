"use client";

import { useQueryClient } from "@tanstack/react-query";
import { Languages } from "lucide-react";
import type { ReactNode } from "react";
import { chooseLanguage } from "@/app/(customer)/actions";
import { useLanguage, useSay } from "@/components/ui/language";
import { useAction } from "@/components/ui/use-action";
import { languageOf } from "@/lib/domain/saying";

/** The way to another language, and the label of a translated one. `pass` is the widget's. */
export function LanguageMenu({ pass }: { pass?: string }): ReactNode {
  const { reader, offered, switchTo } = useLanguage();
  const say = useSay();
  const { run, error } = useAction(chooseLanguage);
  const client = useQueryClient();
  const choose = async (locale: string): Promise<void> => {
    const answer = await run({ locale, pass });
    if (!answer.ok) return;
    switchTo(answer.value);
    await client.invalidateQueries({ queryKey: ["chat"] });
  };
  const isOffered = offered.some(({ locale }) => locale === reader.locale);
  return (
    <div className="flex flex-wrap items-center justify-center gap-x-1.5 text-muted text-xs">
      <Languages size={14} aria-hidden />
      <select
        aria-label={say("language.choose")}
        value={isOffered ? reader.locale : languageOf(reader.locale)}
        onChange={({ target }) => choose(target.value)}
        className="field-sizing-content h-6 rounded bg-transparent"
      >
        {offered.map(({ locale, name }) => (
          <option key={locale} value={locale} lang={locale} className="bg-surface">
            {name}
          </option>
        ))}
      </select>
      <span>{say("language.label")}</span>
      {error && (
        <span role="alert" className="w-full text-center text-bad">
          {error}
        </span>
      )}
    </div>
  );
}
