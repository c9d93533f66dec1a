import type { z } from "zod";
import { newId } from "@/lib/db/ids";
import { once } from "@/lib/db/once";
import type { HelpPage, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { type Actor, hasRole, needsRole } from "@/lib/domain/actor";
import { mapResult, ok, type Result, refuse } from "@/lib/domain/result";
import { type HelpPageJson, type helpPageInput, helpPageJson, MAX_HELP_PAGES } from "./help-page";
import { lockHelpPages, pageAsSeen, recordHelpVersion } from "./help-versions";

type Content = Pick<HelpPage, "title" | "body" | "updatedAt">;

async function createPage(tx: Tx, actor: Actor, content: Content): Promise<Result<HelpPage>> {
  if ((await tx.helpPage.count()) >= MAX_HELP_PAGES) {
    return refuse(
      "conflict",
      "too_many_help_pages",
      `The desk holds at most ${MAX_HELP_PAGES} help pages. Delete or merge some first.`,
    );
  }
  const page = await tx.helpPage.create({ data: { id: newId("help"), ...content } });
  await recordHelpVersion(tx, actor, page, "created");
  return ok(page);
}

async function changePage(
  tx: Tx,
  actor: Actor,
  before: HelpPage,
  content: Content,
): Promise<HelpPage> {
  if (before.title === content.title && before.body === content.body) return before;
  const page = await tx.helpPage.update({
    where: { id: before.id },
    data: { ...content, version: before.version + 1 },
  });
  await recordHelpVersion(tx, actor, page, "changed");
  return page;
}

/** Without an `id`, makes a new page. */
export async function saveHelpPage(
  desk: Desk,
  actor: Actor,
  input: z.infer<typeof helpPageInput>,
): Promise<Result<HelpPageJson>> {
  if (actor.kind === "staff" && !hasRole(actor, "manager")) return needsRole("manager");
  return desk.db.$transaction(async (tx) => {
    await lockHelpPages(tx);
    const content = { title: input.title, body: input.body, updatedAt: desk.clock.now() };
    if (input.id === undefined) {
      const create = async (): Promise<Result<HelpPageJson>> =>
        mapResult(await createPage(tx, actor, content), helpPageJson);
      const { request_id: requestId, ...body } = input;
      if (!requestId) return create();
      return once(tx, { scope: "help-page", requestId, body, at: content.updatedAt }, create);
    }
    const before = await pageAsSeen(tx, input.id, input.version);
    return before.ok
      ? ok(helpPageJson(await changePage(tx, actor, before.value, content)))
      : before;
  });
}
