"use client";

import { type ReactNode, useState } from "react";
import { ConfirmLoss } from "@/components/ui/confirm-loss";
import { Form, Submit } from "@/components/ui/forms/form";
import type { VersionedSettings } from "@/lib/desk/settings/read";
import { ok } from "@/lib/domain/result";
import { count } from "@/lib/domain/words";
import type { FieldSpec } from "../form/field-spec";
import { SettingField } from "../form/setting-field";
import { useSettingsForm } from "../form/use-settings-form";

const DAYS: FieldSpec = {
  path: "retention.transcript_days",
  kind: "number",
  label: "Days after the last message",
  empty: "For ever",
};

export function RetentionForm({ settings }: { settings: VersionedSettings }): ReactNode {
  const form = useSettingsForm(settings, [DAYS]);
  const [confirming, setConfirming] = useState(false);
  const days = Number(form.watch(DAYS.path));
  const isShorter =
    days >= 1 && days < (settings.retention.transcript_days ?? Number.POSITIVE_INFINITY);
  const submit: typeof form.submit = async (event) => {
    event?.preventDefault();
    if (isShorter) setConfirming(true);
    else await form.submit();
  };
  return (
    <Form form={{ ...form, submit }} className="flex max-w-xs flex-col gap-3">
      <SettingField form={form} field={DAYS} />
      <Submit form={form} variant="plain">
        Save
      </Submit>
      {confirming && (
        <ConfirmLoss
          title={`Keep transcripts for ${count(days, "day")}?`}
          description="Within an hour, every conversation that has been quiet for longer loses its words and photos."
          confirm="Remove older transcripts"
          action={async () => ok(await form.submit())}
          onClose={() => setConfirming(false)}
        />
      )}
    </Form>
  );
}
