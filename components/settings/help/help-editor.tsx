"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { removeHelpPage, writeHelpPage } from "@/app/(staff)/settings/help/actions";
import { Button, ButtonLink } from "@/components/ui/button";
import { ConfirmLoss } from "@/components/ui/confirm-loss";
import { Input, Textarea } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import { type HelpPageJson, helpPageInput } from "@/lib/support/help/help-page";
import { checkFields, type FieldErrors, focusFirstError } from "../form/field-errors";

/** Without a `page`, writes a new one. */
export function HelpEditor({ page }: { page?: HelpPageJson }): ReactNode {
  const write = useAction(writeHelpPage);
  const [errors, setErrors] = useState<FieldErrors>({});
  const [openedVersion] = useState(page?.version);
  const [warned, setWarned] = useState(false);
  // The page can be drawn again while its text is being edited, so a newer version counts as seen
  // only after the warning.
  const version = warned ? page?.version : openedVersion;
  const [deleting, setDeleting] = useState(false);
  const [router, toast] = [useRouter(), useToast()];
  const leave = (text: string): void => {
    toast({ text });
    router.push("/settings/help");
  };
  const submit = async (field: (name: string) => string, form: HTMLFormElement): Promise<void> => {
    const typed = { id: page?.id, version, title: field("title"), body: field("body") };
    const input = checkFields(helpPageInput, typed, ["title", "body"]);
    setErrors(input.ok ? {} : input.errors);
    if (!input.ok) return focusFirstError(form);
    const result = await write.run(input.value);
    if (result.ok) return leave("The page is saved.");
    if (result.code !== "stale_version") return;
    setWarned(true);
    router.refresh();
  };
  return (
    <>
      <Form onSubmit={submit}>
        <Input
          name="title"
          label="Title"
          defaultValue={page?.title}
          error={errors.title}
          autoFocus={!page}
        />
        <Textarea
          name="body"
          label="Text"
          rows={14}
          defaultValue={page?.body}
          error={errors.body}
          hint="Plain text that any customer may be told. Keep to one subject: the assistant reads at most 600 characters of a page."
        />
        <Notice tone="bad">
          {write.error &&
            `${write.error}${warned ? " Their change is below. Save again to replace it with yours." : ""}`}
        </Notice>
        <div className="flex gap-2">
          <Button type="submit" variant="primary" disabled={write.pending}>
            Save the page
          </Button>
          <ButtonLink href="/settings/help">Cancel</ButtonLink>
          {page && (
            <Button variant="danger" className="ml-auto" onClick={() => setDeleting(true)}>
              Delete
            </Button>
          )}
        </div>
      </Form>
      {deleting && page && (
        <ConfirmLoss
          title={`Delete "${page.title}"?`}
          description="The assistant will no longer find it, though its text stays in the history."
          confirm="Delete the page"
          action={() => removeHelpPage({ id: page.id, version })}
          onDone={() => leave("The page is deleted.")}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
