import { z } from "zod";
import { freeText } from "@/lib/domain/input/fields";
import { saveNote } from "./add-note";
import { defineTool } from "./define-tool";

/**
 * The summary is kept as a note. The loop ends the run after this turn, which is what tells staff.
 */
export const handOff = defineTool({
  name: "hand_off",
  description: "Pass the conversation to a person, saying what to check.",
  risk: "reversible",
  input: z.object({ summary: freeText(2000) }),
  run: ({ summary }, context) => saveNote(summary, context),
});
