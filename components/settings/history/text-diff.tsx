import { diffWordsWithSpace } from "diff";
import type { ReactNode } from "react";

// Past this many edits a diff is slow to find and no easier to read than the two texts.
const MAX_EDITS = 400;
const CONTEXT_LENGTH = 120;

export function Removed({ children }: { children: ReactNode }): ReactNode {
  return (
    <del className="rounded-sm bg-bad-soft px-0.5 text-bad">
      <span className="sr-only">was </span>
      {children}
    </del>
  );
}

export function Added({ children }: { children: ReactNode }): ReactNode {
  return (
    <ins className="rounded-sm bg-good-soft px-0.5 text-good">
      <span className="sr-only">now </span>
      {children}
    </ins>
  );
}

function context(text: string): string {
  if (text.length <= 3 * CONTEXT_LENGTH) return text;
  return `${text.slice(0, CONTEXT_LENGTH)} […] ${text.slice(-CONTEXT_LENGTH)}`.toWellFormed();
}

export function TextDiff({ before, after }: { before: string; after: string }): ReactNode {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return (
    <span className="whitespace-pre-wrap">
      {parts.map(({ value, added, removed }, position) => {
        const key = `${position}`;
        if (value === "") return null;
        if (removed) return <Removed key={key}>{value}</Removed>;
        return added ? <Added key={key}>{value}</Added> : context(value);
      })}
    </span>
  );
}
