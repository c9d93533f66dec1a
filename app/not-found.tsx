import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";

export default function NotFound(): ReactNode {
  return (
    <Empty title="There is no such page" action={<ButtonLink href="/">Go to the start</ButtonLink>}>
      The address may be mistyped, or what it names may have been erased.
    </Empty>
  );
}
