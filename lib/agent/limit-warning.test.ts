import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { mergePatch } from "@/lib/desk/settings/merge-patch";
import { currentSettings } from "@/lib/desk/settings/read";
import { updateSettings } from "@/lib/desk/settings/update";
import { must } from "@/lib/domain/result";
import { ANSWER, agentDesk } from "@/lib/testing/agent-desk";
import { limitWarning } from "./limit-warning";

const model = { input_per_million: "1", output_per_million: "4" };

test.each([
  [{ model }, /^none$/],
  [{ mode: "guided", limits: { tokens: 1 } }, /^none$/],
  [{ limits: { tokens: 4000 } }, /The limit is 4,000/],
  [{ model: { max_output_tokens: 59_000 } }, /The limit is 60,000/],
  [{ model, limits: { customer_daily_cost: "0.002" } }, /a customer's day is \$0.002/],
])("the warning for %j", (patch, warning) => {
  expect(limitWarning(mergePatch(DEFAULT_SETTINGS, patch)) ?? "none").toMatch(warning);
});

test.each(["agent", "auto", "workflow"])(
  "in %s mode, the figure that the warning names is enough",
  async (mode) => {
    const { desk, say } = await agentDesk([ANSWER], {
      settings: { mode, limits: { tokens: 1000 } },
    });
    expect((await say("Hello")).stop_reason).toBe("token_limit");
    const [figure] = /[\d,]+/.exec(limitWarning(await currentSettings(desk.db)));
    const tokens = Number(figure.replace(",", ""));
    must(await updateSettings(desk, desk.manager, { limits: { tokens } }));
    expect(limitWarning(await currentSettings(desk.db))).toBeNull();
    expect((await say("Hello")).stop_reason).toBe("completed");
  },
);
