"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { fetchJson } from "@/components/ui/fetch-json";
import { Notice } from "@/components/ui/states";

export function UploadResult(): ReactNode {
  const router = useRouter();
  const upload = useMutation({
    mutationFn: (file: File) =>
      fetchJson<{ id: string }>("/api/console/evals/results", { method: "POST", body: file }),
    onSuccess: ({ id }) => router.push(`/evals/results?after=${id}`),
  });
  return (
    <>
      <label
        className={buttonClass({
          className:
            "relative cursor-pointer self-start outline-accent has-focus-visible:outline-2",
        })}
      >
        {upload.isPending ? "Uploading…" : "Upload a result"}
        <input
          type="file"
          accept=".json,application/json"
          className="sr-only"
          onChange={({ target }) => {
            if (target.files?.[0]) upload.mutate(target.files[0]);
            // So that the same file, once mended, can be chosen again.
            target.value = "";
          }}
        />
      </label>
      <Notice tone="bad">{upload.error?.message}</Notice>
    </>
  );
}
