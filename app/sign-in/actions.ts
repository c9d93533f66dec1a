"use server";

import { forgotPasswordInput, requestPasswordReset } from "@/lib/access/staff/password-link";
import { newPasswordInput, setPassword } from "@/lib/access/staff/set-password";
import { openAction } from "@/lib/web/actions";
import { clientAddress } from "@/lib/web/callers";

export const askForPasswordLink = openAction(forgotPasswordInput, async (desk, { email }) =>
  requestPasswordReset(desk, { email, client: await clientAddress() }),
);

export const choosePassword = openAction(newPasswordInput, setPassword);
