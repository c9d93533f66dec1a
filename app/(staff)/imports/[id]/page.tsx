import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { Figures } from "@/components/orders/imports/figures";
import { ImportBadge } from "@/components/orders/imports/import-badge";
import { SkippedTable } from "@/components/orders/imports/skipped-table";
import { ButtonLink, buttonClass } from "@/components/ui/button";
import { KeepFresh } from "@/components/ui/keep-fresh";
import { Card, Page } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { count } from "@/lib/domain/words";
import { MAX_LISTED_SKIPS } from "@/lib/imports/limits";
import { getImport, skippedRows } from "@/lib/views/orders/imports";
import { type PageProps, pageId, requireStaff } from "@/lib/web/pages";

export const metadata: Metadata = { title: "Import" };

const SHOWN_SKIPS = 100;

export default async function ImportPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const view = (await getImport(desk.db, await pageId(props), desk.clock.now())) ?? notFound();
  const { id, state, imported, skippedCount, expected } = view;
  const figures = {
    New: view.created,
    Updated: view.updated,
    Unchanged: view.unchanged,
    "Older, left alone": view.older,
    Skipped: skippedCount,
  };
  const cut =
    skippedCount > MAX_LISTED_SKIPS
      ? ` The download has the first ${count(MAX_LISTED_SKIPS, "row")}.`
      : "";
  return (
    <Page
      title={<span className="break-all">{view.fileName ?? "Sent to the API"}</span>}
      description={
        <>
          Started by {view.author}, <Time at={view.startedAt} />
        </>
      }
      actions={
        <>
          <ButtonLink href="/imports">Import another file</ButtonLink>
          <ButtonLink href="/orders" variant="primary">
            See the orders
          </ButtonLink>
        </>
      }
    >
      <Card
        title={<span role="status">{count(imported, "order")} imported</span>}
        actions={<ImportBadge state={state} />}
      >
        {state === "running" && (
          <>
            <KeepFresh everyMs={1000} />
            <progress
              aria-label="Orders read"
              value={imported + view.older + skippedCount}
              max={expected}
              className="w-full accent-accent"
            />
            <p className="text-muted">
              The file has about {count(expected, "order")}. You can leave this page: the import
              goes on.
            </p>
          </>
        )}
        {state === "interrupted" && (
          <Notice tone="warn">
            This import stopped before the end of its file. What it stored is kept. Import the file
            again to add the rest.
          </Notice>
        )}
        <Figures figures={figures} />
        {view.doubtful > 0 && (
          <Notice tone="warn">
            The file leaves {count(view.doubtful, "order")} in doubt. Staff see why with each
            request, and are asked to check it.
          </Notice>
        )}
        {view.notices.map((notice) => (
          <Notice key={notice} tone="warn">
            {notice}
          </Notice>
        ))}
        {view.unread.length > 0 && (
          <p className="wrap-anywhere text-muted">Not read: {view.unread.join(", ")}.</p>
        )}
      </Card>
      {skippedCount > 0 && (
        <Card
          flush
          title={
            skippedCount > SHOWN_SKIPS ? `The first ${SHOWN_SKIPS} skipped rows` : "Skipped rows"
          }
          description={`Nothing of these was stored. Correct them, and import the whole file again.${cut}`}
          actions={
            <a
              href={`/api/console/imports/${id}/skipped`}
              className={buttonClass({ size: "small" })}
            >
              Download as CSV
            </a>
          }
        >
          <SkippedTable rows={await skippedRows(desk.db, id, SHOWN_SKIPS)} />
        </Card>
      )}
    </Page>
  );
}
