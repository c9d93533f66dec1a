import { acceptMail } from "@/lib/agent/accept-mail";
import { MAX_MAIL_BYTES } from "@/lib/domain/mail-limits";
import { ok, refuse } from "@/lib/domain/result";
import { readStart } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

const NOT_RAW = refuse(
  "malformed",
  "not_a_mail",
  "Send the raw message as the body, from its first header on, with the type message/rfc822.",
);

export const POST = staffRoute("support", async ({ desk, request }) => {
  // A service that wraps its mail would otherwise fill the inbox with cases that nobody can read.
  const isWrapped = /^multipart\/form-data/i.test(request.headers.get("content-type") ?? "");
  const { start, sizeBytes } = await readStart(request, MAX_MAIL_BYTES);
  if (isWrapped || /^\s*(\{|$)/.test(start.toString("latin1", 0, 100))) return NOT_RAW;
  return ok(await acceptMail(desk, start, sizeBytes));
});
