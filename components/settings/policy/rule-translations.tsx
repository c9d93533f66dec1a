import { type ReactNode, useState } from "react";
import { Input, Textarea } from "@/components/ui/fields";
import type { DeskForm } from "@/components/ui/forms/use-desk-form";
import type { Language } from "@/lib/desk/languages";
import type { RuleDraft } from "./rule-draft";

export function RuleTranslations({
  form,
  languages,
}: {
  form: DeskForm<RuleDraft>;
  languages: Language[];
}): ReactNode {
  const [atFirst] = useState(() => Object.entries(form.getValues("translations")));
  // Open when there are some, so that a change of the wording does not leave them behind unseen.
  const [hasAny] = useState(() => atFirst.some(([, { name, text }]) => name || text));
  return (
    <details open={hasAny}>
      <summary className="font-medium">Wording in other languages</summary>
      <p className="mt-1 text-muted text-xs">
        Where you give none, customers read the wording above. A built-in rule is model-translated
        until you change its wording.
      </p>
      {atFirst.map(([locale]) => {
        const language = languages.find((each) => each.locale === locale)?.name ?? locale;
        return (
          <div key={locale} className="mt-3 grid gap-x-3 gap-y-1 sm:grid-cols-[1fr_2fr]">
            <Input
              label={`${language}: name`}
              lang={locale}
              maxLength={60}
              {...form.field(`translations.${locale}.name`)}
            />
            <Textarea
              label={`${language}: text`}
              lang={locale}
              rows={2}
              maxLength={500}
              {...form.field(`translations.${locale}.text`)}
            />
          </div>
        );
      })}
    </details>
  );
}
