import { currentSettings } from "@/lib/desk/settings/read";
import { ok } from "@/lib/domain/result";
import { reasonSaid, ruleSaid } from "@/lib/domain/rule-wording";
import { speak } from "@/lib/domain/saying";
import { customerRoute } from "@/lib/web/routes";

export const GET = customerRoute(async ({ desk, reader }) => {
  const { policy } = await currentSettings(desk.db);
  return ok(
    policy.rules.map((rule) => ({
      reason: rule.reason,
      name: speak(reasonSaid(rule), reader),
      text: speak(ruleSaid(rule), reader),
    })),
  );
});
