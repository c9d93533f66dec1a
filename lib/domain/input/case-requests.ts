import { z } from "zod";
import { MAX_MESSAGE_LENGTH } from "../message-limit";
import { freeText } from "./fields";

/** The bodies of the API's commands on a case. */
export const caseRequest = z.object({ version: z.int() });

export const caseReply = caseRequest.extend({
  text: freeText(MAX_MESSAGE_LENGTH),
  close: z.boolean().nullish(),
});

export const caseEscalation = caseRequest.extend({ note: freeText(1000) });
