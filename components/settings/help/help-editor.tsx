"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { removeHelpPage, writeHelpPage } from "@/app/(staff)/settings/help/actions";
import { Button, ButtonLink } from "@/components/ui/button";
import { ConfirmLoss } from "@/components/ui/confirm-loss";
import { Input, Textarea } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { useToast } from "@/components/ui/toast";
import { type HelpPageJson, helpPageInput } from "@/lib/support/help/help-page";

/** Without a `page`, writes a new one. */
export function HelpEditor({ page }: { page?: HelpPageJson }): ReactNode {
  const [deleting, setDeleting] = useState(false);
  const [router, toast] = [useRouter(), useToast()];
  const leave = (text: string): void => {
    toast({ text });
    router.push("/settings/help");
  };
  const form = useDeskForm({
    values: { title: page?.title ?? "", body: page?.body ?? "" },
    version: page?.version,
    schema: helpPageInput,
    toInput: (typed, { version, requestId }) =>
      page ? { ...typed, id: page.id, version } : { ...typed, request_id: requestId },
    action: writeHelpPage,
    afterSave: "leave",
    onSaved: () => leave("The page is saved."),
  });
  const others = (
    <>
      {page && (
        <Button variant="danger" className="mr-auto" onClick={() => setDeleting(true)}>
          Delete
        </Button>
      )}
      <ButtonLink href="/settings/help">Cancel</ButtonLink>
    </>
  );
  return (
    <>
      <Form form={form}>
        <Input label="Title" autoFocus={!page} {...form.field("title")} />
        <Textarea
          label="Text"
          rows={14}
          hint="Plain text that any customer may be told. Keep to one subject: the assistant reads at most 600 characters of a page."
          {...form.field("body")}
        />
        <Submit form={form} others={others} className="justify-end">
          Save the page
        </Submit>
      </Form>
      {deleting && page && (
        <ConfirmLoss
          title={`Delete "${page.title}"?`}
          description="The assistant will no longer find it, though its text stays in the history."
          confirm="Delete the page"
          action={() => removeHelpPage({ id: page.id, version: page.version })}
          onDone={() => leave("The page is deleted.")}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
