import { z } from "zod";
import { text } from "@/lib/domain/input/fields";
import { searchHelp } from "@/lib/support/help/search-help";
import { defineTool } from "./define-tool";

export const searchHelpPages = defineTool({
  name: "search_help",
  description: "Search the shop's help pages.",
  risk: "read",
  input: z.object({ query: text(500) }),
  async run({ query }, { tx }) {
    const pages = (await searchHelp(tx, query)).map(({ title, excerpt }) => ({
      title,
      untrusted_text: excerpt,
    }));
    return {
      outcome: "ok",
      result: {
        pages,
        note:
          pages.length === 0 ? "No help page covers that. Do not search for it again." : undefined,
      },
    };
  },
});
