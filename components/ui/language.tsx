"use client";

import { createContext, type ReactNode, useContext, useEffect, useMemo, useState } from "react";
import { type Code, ENGLISH, type Reader, type Say, sayTo } from "@/lib/domain/saying";
import type { PageLanguage } from "@/lib/web/language";

interface Shown extends PageLanguage {
  switchTo(language: PageLanguage): void;
}

// Staff's pages have no provider, so what they share with customers' pages is English there.
const LanguageContext = createContext<Shown>({ reader: ENGLISH, offered: [], switchTo() {} });

export function LanguageProvider({
  language,
  children,
}: {
  language: PageLanguage;
  children: ReactNode;
}): ReactNode {
  const [switched, switchTo] = useState<PageLanguage>();
  const shown = useMemo(() => ({ ...(switched ?? language), switchTo }), [switched, language]);
  const { locale } = shown.reader;
  useEffect(() => {
    document.documentElement.lang = locale;
    return () => {
      document.documentElement.lang = "en";
    };
  }, [locale]);
  return (
    <LanguageContext value={shown}>
      <div lang={locale} className="contents">
        {children}
      </div>
    </LanguageContext>
  );
}

export function useLanguage(): Shown {
  return useContext(LanguageContext);
}

/** `say("chat.send")`, `say("card.order", { order })`, or `say(sayings)`. */
export function useSay(): Say {
  return sayTo(useLanguage().reader);
}

/** For a component that the server draws too, and so has no hooks. */
export function Phrase({ code }: { code: Code }): ReactNode {
  return useSay()(code);
}

/** Gives one part of a page another language. */
export function ReadBy({ reader, children }: { reader?: Reader; children: ReactNode }): ReactNode {
  const page = useLanguage();
  const shown = useMemo(() => (reader ? { ...page, reader } : page), [page, reader]);
  return <LanguageContext value={shown}>{children}</LanguageContext>;
}
