"use client";

import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useId, useState } from "react";
import { Button } from "@/components/ui/button";
import { fetchJson } from "@/components/ui/fetch-json";
import { Card } from "@/components/ui/page";
import { Loading, Notice } from "@/components/ui/states";
import { clip, count } from "@/lib/domain/words";
import type { Mapping } from "@/lib/imports/fields";
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from "@/lib/imports/limits";
import type { Preview } from "@/lib/imports/preview-import";
import { Changes, type Consents } from "./changes";
import { ColumnChoices } from "./column-choices";
import { FileDrop } from "./file-drop";
import { PreviewTables } from "./preview-tables";
import { type Answers, Questions } from "./questions";
import { UnreadColumns } from "./unread-columns";

const FORMATS = {
  shopify: "A Shopify export",
  stripe: "Stripe's export of payments",
  workbook: "An Excel workbook",
  csv: "CSV",
  json: "JSON",
  json_lines: "JSON Lines",
};

function nextStep({ refusal, questions, ready, changes, skippedCount }: Preview): string {
  if (refusal) return "Say which column holds what, below.";
  if (Object.keys(questions).length > 0) return "Answer the questions below.";
  if (ready === 0 && changes.older > 0) return "The desk has newer versions of these orders.";
  if (ready + skippedCount === 0) return "The file has no orders.";
  return ready === 0
    ? "No order can be imported. The reasons are below."
    : "Check the preview. Nothing is stored until you import.";
}

function ChosenFile({ file, onCancel }: { file: File; onCancel(): void }): ReactNode {
  const router = useRouter();
  const [answers, setAnswers] = useState<Answers>({});
  const [mapping, setMapping] = useState<Mapping>();
  const [ignored, setIgnored] = useState<string[]>();
  const [consents, setConsents] = useState<Consents>({});
  const query = String(
    new URLSearchParams({
      ...answers,
      ...consents,
      ignore: ignored ? JSON.stringify(ignored) : "",
      file_name: clip(file.name, 200),
      mapping: mapping ? JSON.stringify(mapping) : "",
    }),
  );
  const send = async <T,>(path: string, signal?: AbortSignal): Promise<T> => {
    if (file.size > MAX_FILE_BYTES) throw new Error(FILE_TOO_LARGE.message);
    return fetchJson<T>(`${path}?${query}`, { method: "POST", body: file, signal });
  };
  const {
    data: preview,
    error,
    isFetching,
  } = useQuery({
    queryKey: ["import preview", useId(), query],
    queryFn: ({ signal }) => send<Preview>("/api/console/imports/preview", signal),
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    retry: false,
  });
  const start = useMutation({
    mutationFn: () => send<{ id: string }>("/api/console/imports"),
    onSuccess: ({ id }) => router.push(`/imports/${id}`),
  });
  const starting = start.isPending || start.isSuccess;
  const importable =
    preview && !isFetching && preview.ready > 0 && Object.keys(preview.questions).length === 0;
  return (
    <>
      <Card
        title={<span className="break-all">{file.name}</span>}
        description={preview && FORMATS[preview.format]}
        actions={
          <div className="flex gap-2">
            <Button onClick={onCancel} disabled={starting}>
              Choose another file
            </Button>
            <Button
              variant="primary"
              disabled={!importable || starting}
              onClick={() => start.mutate()}
            >
              {importable ? `Import ${count(preview.ready, "order")}` : "Import"}
            </Button>
          </div>
        }
      >
        <Notice tone="bad">{(error ?? start.error)?.message}</Notice>
        {!error && (
          <p role="status">
            {starting
              ? "Starting the import…"
              : isFetching || !preview
                ? "Reading the file…"
                : nextStep(preview)}
          </p>
        )}
      </Card>
      {!preview && !error && <Loading what="Preparing the preview" />}
      <Questions
        open={preview?.questions ?? {}}
        needsEncoding={Boolean(error?.message.includes("encoding="))}
        guessedEncoding={preview?.guessedEncoding}
        answers={answers}
        onAnswer={setAnswers}
      />
      {preview && (
        <UnreadColumns
          preview={preview}
          ignored={ignored ?? preview.columns?.ignored ?? []}
          onIgnore={setIgnored}
          onMap={setMapping}
        />
      )}
      {preview?.columns && (
        <ColumnChoices
          columns={preview.columns}
          chosen={mapping}
          startOpen={preview.refusal !== null}
          onChoose={setMapping}
        />
      )}
      {preview && !preview.refusal && (
        <Changes preview={preview} consents={consents} onConsent={setConsents} />
      )}
      {preview && <PreviewTables preview={preview} />}
    </>
  );
}

export function ImportForm(): ReactNode {
  const [file, setFile] = useState<File>();
  return file ? (
    <ChosenFile file={file} onCancel={() => setFile(undefined)} />
  ) : (
    <FileDrop onFile={setFile} />
  );
}
