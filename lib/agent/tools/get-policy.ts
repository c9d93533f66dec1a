import { z } from "zod";
import { rulesOf } from "@/lib/domain/rights";
import { defineTool } from "./define-tool";

export const getPolicy = defineTool({
  name: "get_policy",
  description: "Read the refund rules, if they are not already given.",
  risk: "read",
  input: z.object({ reason: z.string().max(200).nullish() }),
  async run({ reason }, { run }) {
    const rules = rulesOf(run.settings);
    const asked = rules.filter((rule) => rule.reason === reason);
    const note =
      reason && asked.length === 0
        ? "No rule has that reason. These are all the rules."
        : undefined;
    return {
      outcome: "ok",
      result: {
        note,
        rules: Object.fromEntries(
          (asked.length > 0 ? asked : rules).map((rule) => [rule.reason, rule.text]),
        ),
      },
    };
  },
});
