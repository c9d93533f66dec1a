import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { HelpPage, Tx } from "@/lib/db/types";
import type { Actor } from "@/lib/domain/actor";
import { ok, type Result, refuse } from "@/lib/domain/result";

/**
 * Help pages change one at a time, so that their count and their versions hold across processes.
 */
export async function lockHelpPages(tx: Tx): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('refund-desk help'))`;
}

/** The page, unless someone has changed it since `version`. */
export async function pageAsSeen(
  tx: Tx,
  id: string,
  version: number | undefined,
): Promise<Result<HelpPage>> {
  const page = await tx.helpPage.findUnique({ where: { id } });
  if (!page)
    return refuse(
      "not_found",
      "help_page_not_found",
      `There is no help page "${id}". It may have been deleted.`,
    );
  if (version === undefined || version === page.version) return ok(page);
  const last = await tx.helpPageVersion.findFirst({ where: { pageId: id, version: page.version } });
  return refuse(
    "conflict",
    "stale_version",
    `${last?.author ?? "Someone"} changed this page after you opened it. It is now version ${page.version}.`,
  );
}

export async function recordHelpVersion(
  tx: Tx,
  actor: Actor,
  page: HelpPage,
  verb: "created" | "changed" | "deleted",
): Promise<void> {
  const { id: pageId, version, title, body, updatedAt: at } = page;
  const author = actor.kind === "staff" ? actor.email : actor.name;
  await tx.helpPageVersion.create({
    data: {
      id: newId("hpv"),
      pageId,
      version,
      title,
      body,
      deleted: verb === "deleted",
      author,
      createdAt: at,
    },
  });
  await audit(tx, {
    at,
    actor,
    action: `help_page.${verb}`,
    subjectId: pageId,
    detail: { title, version },
  });
}
