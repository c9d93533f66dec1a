import type { ParsedMail } from "mailparser";
import { clip } from "@/lib/domain/words";
import type { Bounce } from "./mail";

/** Each header of this name, topmost first, on one line. */
export function headersNamed({ headerLines }: ParsedMail, name: string): string[] {
  return headerLines
    .filter(({ key }) => key === name)
    .map(({ line }) =>
      line
        .slice(line.indexOf(":") + 1)
        .replace(/\s+/g, " ")
        .trim(),
    );
}

export function idsIn(header: string): string[] {
  return header.match(/<[!-;=?-~]{1,250}>/g) ?? [];
}

const ANY = /^/;

const SIGNS: [header: string, value: RegExp][] = [
  ["Auto-Submitted", /^(?!no\b)\S/i],
  ["Precedence", /^(bulk|junk|list|auto[_-]reply)/i],
  ["List-Id", ANY],
  ["List-Post", ANY],
  ["List-Unsubscribe", ANY],
  ["X-Autoreply", ANY],
  ["X-Autorespond", ANY],
  // Exchange puts its other values on people's mail that passes through a group.
  ["X-Auto-Response-Suppress", /\ball\b/i],
  ["Return-Path", /^<\s?>$/],
  ["Content-Type", /^multipart\/report\b/i],
];

const POSTMASTER = /^(mailer-daemon|postmaster)(@|$)/i;

function isFromPostmaster(mail: ParsedMail): boolean {
  return mail.from?.value.some(({ address, name }) => POSTMASTER.test(address || name)) ?? false;
}

/** What shows that a machine wrote it, or null. */
export function machineSign(mail: ParsedMail): string | null {
  for (const [name, pattern] of SIGNS) {
    const value = headersNamed(mail, name.toLowerCase()).find((each) => pattern.test(each));
    if (value !== undefined) return `It is marked as a machine's (${name}: ${clip(value, 60)}).`;
  }
  return isFromPostmaster(mail) ? "It is from a mail server." : null;
}

function field(report: string, name: string): string | undefined {
  const value = new RegExp(`^${name}:(.*(?:\\r?\\n[ \\t].*)*)`, "im").exec(report)?.[1];
  return value?.replace(/\s+/g, " ").trim();
}

/** Null for any other mail, and for a report that a mail is only delayed. */
export function bounceIn(mail: ParsedMail, text: string): Bounce | null {
  const [failed] = headersNamed(mail, "x-failed-recipients");
  // A customer may attach someone's report, so only the mail's own type counts.
  const isReport = /^multipart\/report.*delivery-status/i.test(
    headersNamed(mail, "content-type").join(),
  );
  if (!isReport && !failed && !isFromPostmaster(mail)) return null;
  const parts = mail.attachments.map(({ content }) => content.toString("utf8", 0, 20_000));
  const report = [...parts.slice(0, 5), text].join("\n");
  const action = field(report, "Action");
  if (action ? !/^failed/i.test(action) : /delay|warning/i.test(mail.subject ?? "")) return null;
  const recipient = failed ?? field(report, "Final-Recipient")?.split(";").at(-1);
  const reason = field(report, "Diagnostic-Code") ?? field(report, "Status") ?? mail.subject;
  return {
    messageIds: idsIn(`${field(report, "Message-ID")} ${mail.inReplyTo}`),
    recipient: recipient?.replace(/[<>\s]/g, "").toLowerCase() ?? null,
    reason: clip(reason?.replace(/^smtp; ?/i, "") || "no reason was given", 300),
  };
}
