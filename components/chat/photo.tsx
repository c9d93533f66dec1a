"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useSay } from "@/components/ui/language";
import { passHeader, useSession } from "./session";

const FRAME = "size-40 rounded-2xl border bg-sunken";

export function Photo({ blob }: { blob: Blob }): ReactNode {
  const say = useSay();
  const [url, setUrl] = useState<string>();
  const [enlarged, setEnlarged] = useState(false);
  useEffect(() => {
    const made = URL.createObjectURL(blob);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [blob]);
  const image = (className: string): ReactNode => (
    // biome-ignore lint/performance/noImgElement: Next's optimiser cannot reach a private blob
    <img src={url} alt={say("photo.alt")} className={className} />
  );
  return (
    <>
      <button
        type="button"
        aria-label={say("photo.enlarge")}
        className="rounded-2xl"
        onClick={() => setEnlarged(true)}
      >
        {image(`${FRAME} object-cover`)}
      </button>
      {enlarged && (
        <Dialog
          wide
          title={say("photo.yours")}
          description={say("photo.private")}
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
  const say = useSay();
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
    return (
      <Button className="h-auto! min-h-9 whitespace-normal!" onClick={() => photo.refetch()}>
        {say("photo.retry")}
      </Button>
    );
  return (
    <div
      role="img"
      aria-label={say("photo.loading")}
      className={`${FRAME} motion-safe:animate-pulse`}
    />
  );
}
