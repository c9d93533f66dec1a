"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useSay } from "@/components/ui/language";
import { Empty } from "@/components/ui/states";

export default function ErrorPage(): ReactNode {
  const say = useSay();
  return (
    <Empty
      title={say("error.page")}
      action={<Button onClick={() => location.reload()}>{say("ui.retry")}</Button>}
    >
      {say("error.page_why")}
    </Empty>
  );
}
