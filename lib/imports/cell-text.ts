import type { Question } from "./options";

/** Why a cell cannot be read, as the end of a sentence that starts with its text. */
export interface Doubt {
  doubt: string;
  option?: Question;
}

export function isDoubt(reading: unknown): reading is Doubt {
  return typeof reading === "object" && reading !== null && "doubt" in reading;
}

/** "Partially Paid." and "partially_paid" are one word. */
export function keyword(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\.$/, "")
    .replace(/[\s-]+/g, "_");
}

export function saysNo(cell: string): boolean {
  return /^(|-|n\/?a|null|none|n|no|false|\[\]|\{\})$/i.test(cell);
}

/** By keyword, from a list of keywords for each meaning. */
export function meanings<Meaning extends string>(
  words: Record<Meaning, string>,
): Map<string, Meaning> {
  return new Map(
    Object.entries<string>(words).flatMap(([meaning, list]) =>
      list.split(" ").map((word) => [word, meaning as Meaning]),
    ),
  );
}
