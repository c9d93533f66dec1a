"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { passHeader, useSession } from "./session";

const FRAME = "size-40 rounded-2xl border bg-sunken";

export function Photo({ blob }: { blob: Blob }): ReactNode {
  const [url, setUrl] = useState<string>();
  const [enlarged, setEnlarged] = useState(false);
  useEffect(() => {
    const made = URL.createObjectURL(blob);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [blob]);
  const image = (className: string): ReactNode => (
    // biome-ignore lint/performance/noImgElement: Next's optimiser cannot reach a private blob
    <img src={url} alt="Your upload" className={className} />
  );
  return (
    <>
      <button
        type="button"
        aria-label="Enlarge your photo"
        className="rounded-2xl"
        onClick={() => setEnlarged(true)}
      >
        {image(`${FRAME} object-cover`)}
      </button>
      {enlarged && (
        <Dialog
          wide
          title="Your photo"
          description="Only you and our staff can see it."
          onClose={() => setEnlarged(false)}
        >
          {image("max-h-[70dvh] w-full object-contain")}
        </Dialog>
      )}
    </>
  );
}

/** Fetched, not linked, because an image's address cannot carry the widget's pass. */
export function StoredPhoto({ id }: { id: string }): ReactNode {
  const { customerId, pass } = useSession();
  const photo = useQuery({
    queryKey: ["photo", customerId, id],
    staleTime: Number.POSITIVE_INFINITY,
    async queryFn() {
      const response = await fetch(`/api/chat/attachments/${id}`, { headers: passHeader(pass) });
      if (!response.ok) throw new Error(`The photo's answer was ${response.status}.`);
      return response.blob();
    },
  });
  if (photo.data) return <Photo blob={photo.data} />;
  if (photo.error)
    return <Button onClick={() => photo.refetch()}>Your photo did not load. Try again</Button>;
  return (
    <div
      role="img"
      aria-label="Loading your photo"
      className={`${FRAME} motion-safe:animate-pulse`}
    />
  );
}
