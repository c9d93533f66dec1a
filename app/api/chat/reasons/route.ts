import { currentSettings } from "@/lib/desk/settings/read";
import { ok } from "@/lib/domain/result";
import { rulesOf } from "@/lib/domain/rights";
import { reasonSaid, ruleSaid } from "@/lib/domain/rule-wording";
import { speak } from "@/lib/domain/saying";
import { customerRoute } from "@/lib/web/routes";

export const GET = customerRoute(async ({ desk, reader }) => {
  return ok(
    rulesOf(await currentSettings(desk.db)).map((rule) => ({
      reason: rule.reason,
      name: speak(reasonSaid(rule), reader),
      text: speak(ruleSaid(rule), reader),
    })),
  );
});
