"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";

export default function ErrorPage(): ReactNode {
  return (
    <Empty
      title="This page could not be loaded"
      action={<Button onClick={() => location.reload()}>Try again</Button>}
    >
      The desk or its database is not answering, or was just upgraded. Nothing was lost.
    </Empty>
  );
}
