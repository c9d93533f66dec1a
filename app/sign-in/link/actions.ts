"use server";

import { mailCustomerLink } from "@/lib/access/customer-links";
import { linkRequest } from "@/lib/access/sign-in-inputs";
import { id } from "@/lib/domain/input/fields";
import { visitorAction } from "@/lib/web/actions";
import { clientAddress } from "@/lib/web/callers";

export const askForLink = visitorAction(
  linkRequest.extend({ conversation_id: id.nullish().catch(null) }),
  async (desk, input, { locale }) =>
    mailCustomerLink(desk, {
      email: input.email,
      conversationId: input.conversation_id,
      locale,
      client: await clientAddress(),
    }),
);
