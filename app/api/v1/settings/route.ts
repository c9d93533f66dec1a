import { shownSettings } from "@/lib/desk/settings/read";
import { updateSettings } from "@/lib/desk/settings/update";
import { ok } from "@/lib/domain/result";
import { readJson } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", async ({ desk }) => ok(await shownSettings(desk.db)));

export const PATCH = staffRoute("manager", async ({ desk, staff, request }) => {
  const patch = await readJson(request);
  return patch.ok ? updateSettings(desk, staff, patch.value) : patch;
});
