import { z } from "zod";
import { readerIn } from "@/lib/desk/languages";
import { currentSettings } from "@/lib/desk/settings/read";
import { locale } from "@/lib/domain/input/fields";
import { ok } from "@/lib/domain/result";
import { readQuery } from "@/lib/web/bodies";
import { customerRoute } from "@/lib/web/routes";

export const GET = customerRoute(async ({ desk, request }) => {
  const query = readQuery(request, z.object({ locale }));
  return query.ok ? ok(readerIn(await currentSettings(desk.db), query.value.locale)) : query;
});
