"use server";

import { linkRequest, newPasswordInput } from "@/lib/access/sign-in-inputs";
import { requestPasswordReset } from "@/lib/access/staff/password-link";
import { setPassword } from "@/lib/access/staff/set-password";
import { openAction } from "@/lib/web/actions";
import { clientAddress } from "@/lib/web/callers";

export const askForPasswordLink = openAction(linkRequest, async (desk, { email }) =>
  requestPasswordReset(desk, { email, client: await clientAddress() }),
);

export const choosePassword = openAction(newPasswordInput, setPassword);
