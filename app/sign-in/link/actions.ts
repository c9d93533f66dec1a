"use server";

import { z } from "zod";
import { mailCustomerLink } from "@/lib/access/customer-links";
import { email } from "@/lib/domain/input/fields";
import { openAction } from "@/lib/web/actions";
import { clientAddress } from "@/lib/web/callers";

export const askForLink = openAction(z.object({ email }), async (desk, input) =>
  mailCustomerLink(desk, { email: input.email, client: await clientAddress() }),
);
