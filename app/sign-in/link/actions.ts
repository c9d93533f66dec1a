"use server";

import { mailCustomerLink } from "@/lib/access/customer-links";
import { linkRequest } from "@/lib/access/sign-in-inputs";
import { openAction } from "@/lib/web/actions";
import { clientAddress } from "@/lib/web/callers";

export const askForLink = openAction(linkRequest, async (desk, input) =>
  mailCustomerLink(desk, { email: input.email, client: await clientAddress() }),
);
