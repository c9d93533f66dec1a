import { z } from "zod";
import { parseArguments } from "@/lib/runs/tool-arguments";

/** Each asks for goods to be taken back, and differs in what the customer gets for them. */
export const REMEDIES = ["refund", "replacement", "exchange", "store_credit"] as const;

const WANTS = [
  ...REMEDIES,
  "cancel",
  "move_booking",
  "track_refund",
  "track_order",
  "how_to_send_back",
  "question",
  "person",
  "hello",
  "thanks",
  "other",
] as const;

export const MAX_WISHES = 8;
const MAX_ITEMS = 200;

const name = z.union([z.string().max(300), z.number().transform(String)]);
const word = z.string().max(300).nullish().catch(null);

const items = z
  .array(name)
  .max(MAX_ITEMS)
  .nullish()
  .transform((given) => given ?? []);

const wish = z.object({
  wants: z.enum(WANTS),
  reason: word,
  /** The customer's own words for the items. Empty when they named none. */
  words: word,
  items,
  except: items,
  amount: word,
  topic: word,
  starts_at: word,
});

// A server without schemas may write anything. A wish that cannot be read is still a wish.
const reading = z.object({
  language: word,
  wishes: z.array(wish.catch({ wants: "other", items: [], except: [] })).max(4 * MAX_WISHES),
});

export type Wish = z.infer<typeof wish>;

/** What a model took a message to mean. It is a claim, and all that it names is checked. */
export type Reading = z.infer<typeof reading>;

/** Null for any other text. Servers that ignore the schema put fences or words around it. */
export function parseReading(content: string | null): Reading | null {
  const text = content ?? "";
  const json = parseArguments(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  return reading.safeParse(json).data ?? null;
}
