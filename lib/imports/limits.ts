import { refuse } from "@/lib/domain/result";
import { count } from "@/lib/domain/words";

export const MAX_FILE_BYTES = 200_000_000;
export const MAX_ORDERS = 500_000;
export const MAX_RECORD_LENGTH = 1_000_000;
export const MAX_LISTED_SKIPS = 10_000;
export const MAX_LISTED_UNREAD = 200;
/** A workbook is held in memory whole, unlike text. */
export const MAX_UNPACKED_BYTES = 40_000_000;
export const MAX_WORKBOOK_CELLS = 3_000_000;

export const LIMITS_SENTENCE = `A file can hold up to ${MAX_FILE_BYTES / 1_000_000} MB and ${count(MAX_ORDERS, "order")}.`;
export const FILE_TOO_LARGE = refuse(
  "too_large",
  "too_large",
  `The file is over the limit. ${LIMITS_SENTENCE} Split it, and import each part.`,
);
