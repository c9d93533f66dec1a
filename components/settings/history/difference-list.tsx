import type { ReactNode } from "react";
import { type Difference, pathWords, valueWords } from "@/lib/desk/settings/diff";
import { APPROVAL_FIELDS } from "../approval-fields";
import { LIMIT_FIELDS } from "../limit-fields";
import { MODEL_FIELDS } from "../model-fields";
import { RETURN_FIELDS } from "../return-fields";
import { Added, Removed, TextDiff } from "./text-diff";

const FIELDS = [...MODEL_FIELDS, ...LIMIT_FIELDS, ...APPROVAL_FIELDS, ...RETURN_FIELDS].flatMap(
  (group) => group.fields,
);

/** As the forms name it, where one does. */
function nameOf(path: string[]): string {
  const field = FIELDS.find((candidate) => `${path.join(".")}.`.startsWith(`${candidate.path}.`));
  if (!field) return pathWords(path);
  const depth = field.path.split(".").length;
  const inner = path.slice(depth).join(".");
  return [pathWords(path.slice(0, depth - 1)), field.label, inner].filter(Boolean).join(" › ");
}

function Values({ path, before, after }: Difference): ReactNode {
  if (path.at(-1) === "text")
    return <TextDiff before={String(before ?? "")} after={String(after ?? "")} />;
  return (
    // The arrow says which is which, and a line through a digit can make it read as another.
    <span className="*:no-underline">
      <Removed>{valueWords(before)}</Removed> <span aria-hidden>→</span>{" "}
      <Added>{valueWords(after)}</Added>
    </span>
  );
}

export function DifferenceList({ differences }: { differences: Difference[] }): ReactNode {
  return (
    <dl className="flex flex-col gap-1.5">
      {differences.map((difference) => (
        <div key={difference.path.join()} className="grid gap-x-4 sm:grid-cols-[2fr_3fr]">
          <dt className="min-w-0 text-muted">{nameOf(difference.path)}</dt>
          <dd className="min-w-0">
            <Values {...difference} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
