"use client";

import type { ReactNode } from "react";
import { z } from "zod";
import { Input } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { saveFile } from "@/components/ui/save-file";
import { email } from "@/lib/domain/input/fields";

export function ExportForm(): ReactNode {
  const form = useDeskForm({
    values: { email: "" },
    schema: z.object({ email }),
    action: (input: { email: string }) =>
      saveFile("/api/v1/exports", {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(input),
      }),
    afterSave: "clear",
    warnsOfUnsaved: false,
  });
  return (
    <Form form={form} className="flex max-w-xs flex-col gap-3">
      <Input label="Address to export" type="email" autoComplete="off" {...form.field("email")} />
      <Submit form={form} variant="plain">
        Export their data
      </Submit>
    </Form>
  );
}
