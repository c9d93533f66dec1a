import type { ReactNode } from "react";
import { Notice } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { count } from "@/lib/domain/words";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";

/** The notes take one line until they are opened, so that the decision stays on screen. */
export function CustomerNotices({ customer, refund, undelivered }: CaseDetail): ReactNode {
  const { alwaysCheck, notes } = customer;
  return (
    <>
      {undelivered && (
        <Notice tone="warn" className="wrap-anywhere">
          <strong>Our mail did not arrive:</strong> “{undelivered.subject}”, sent{" "}
          <Time at={undelivered.at} relative />. {undelivered.why}
        </Notice>
      )}
      {/* A waiting refund has the mark among its facts. */}
      {alwaysCheck && refund?.status !== "pending" && (
        <Notice tone="warn">This customer is marked “always check”.</Notice>
      )}
      {notes.length > 0 && (
        <details className="rounded-md bg-sunken px-3 py-1.5">
          <summary className="cursor-pointer truncate">
            <span className="text-muted">{count(notes.length, "note")} on this customer:</span>{" "}
            {notes[0]?.text}
          </summary>
          {notes.map(({ id, author, text, at }) => (
            <p key={id} className="wrap-anywhere mt-1.5 whitespace-pre-wrap">
              <span className="text-muted">
                {author}, <Time at={at} relative />:
              </span>{" "}
              {text}
            </p>
          ))}
        </details>
      )}
    </>
  );
}
