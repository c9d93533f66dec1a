import { z } from "zod";
import { text } from "@/lib/domain/input/fields";

/** Apart from the code that saves it, because the form checks with it in the browser. */
export const reviewedScenario = z.object({ name: text(120), json: text(200_000) });
