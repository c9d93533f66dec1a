import { z } from "zod";
import type { HelpPage } from "@/lib/db/types";
import { id, text } from "@/lib/domain/input/fields";

export const MAX_HELP_PAGES = 500;

/** With `version`, the change is refused if the page has moved on since that version. */
export const helpPageRef = z.object({ id, version: z.number().int().optional() });

export const helpPageInput = helpPageRef
  .partial()
  .extend({ title: text(200), body: text(20_000), request_id: id.optional() });

export interface HelpPageJson {
  id: string;
  version: number;
  title: string;
  body: string;
  updated_at: string;
}

export function helpPageJson({ id, version, title, body, updatedAt }: HelpPage): HelpPageJson {
  return { id, version, title, body, updated_at: updatedAt.toISOString() };
}
