import { z } from "zod";
import { email, id } from "@/lib/domain/input/fields";

// Forms check with these in the browser, so nothing here may import the server's code.

export const MIN_PASSWORD_LENGTH = 12;

export const linkRequest = z.object({ email });

export const passwordSignIn = z.object({ email, password: z.string().min(1, "must not be empty") });

export const newPasswordInput = z.object({
  token: id,
  password: z
    .string()
    .min(MIN_PASSWORD_LENGTH, `must be at least ${MIN_PASSWORD_LENGTH} characters`)
    .max(200, "must be at most 200 characters"),
});
