import { currentSettings } from "@/lib/desk/settings/read";
import { reasonName } from "@/lib/domain/policy";
import { ok } from "@/lib/domain/result";
import { customerRoute } from "@/lib/web/routes";

export const GET = customerRoute(async ({ desk }) => {
  const { policy } = await currentSettings(desk.db);
  return ok(
    policy.rules.map((rule) => ({ reason: rule.reason, name: reasonName(rule), text: rule.text })),
  );
});
