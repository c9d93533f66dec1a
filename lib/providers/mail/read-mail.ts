import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { type ParsedMail, simpleParser } from "mailparser";
import { maskCardNumbers } from "@/lib/domain/card-numbers";
import type { Config } from "@/lib/domain/config";
import { email } from "@/lib/domain/input/fields";
import { MAX_MAIL_BYTES, MAX_MAIL_LENGTH } from "@/lib/domain/mail-limits";
import { clip, storable } from "@/lib/domain/words";
import { passedDmarc } from "./dmarc";
import { bounceIn, headersNamed, idsIn, machineSign } from "./machine-mail";
import type { IncomingMail } from "./mail";
import { textOfHtml, withoutHistory } from "./mail-text";
import { senderOf } from "./smtp";

const MAX_HEAD_BYTES = 200_000;
const MAX_PARENTS = 100;
const SIGNATURE_FILE = /^application\/(x-)?(pkcs7|pgp)-signature$/;
/** Mail filters wrap a link in one of their own, escaped with % or -, and programs break its line. */
const LINK_TOKEN = /((?:[?&]|3F|26)token(?:=|(?:%(?:25)?|-)3D))(?:\r?\n[> ]*)?[\w-]+/gi;

type Content = Pick<IncomingMail, "text" | "words" | "files" | "bounce" | "problem">;

/** A sign-in link of ours comes back in a quotation, and must not reach staff or the model. */
function clean(text: string, maxLength: number): string {
  const kept = storable(clip(text, maxLength)).replace(LINK_TOKEN, "$1(removed)");
  return clip(maskCardNumbers(kept), maxLength).trim();
}

function parse(raw: Buffer): Promise<ParsedMail> {
  return simpleParser(raw, {
    skipHtmlToText: true,
    skipTextToHtml: true,
    keepCidLinks: true,
    keepDeliveryStatus: true,
    defaultTextCharset: isUtf8(raw) ? "utf-8" : "windows-1252",
  });
}

function unread(problem: string, text = ""): Content {
  return { text, words: "", files: [], bounce: null, problem };
}

async function contentOf(raw: Buffer, sizeBytes: number): Promise<Content> {
  if (sizeBytes > MAX_MAIL_BYTES)
    return unread(`It is too large: the limit is ${MAX_MAIL_BYTES / 1_000_000} MB.`);
  let text = "";
  try {
    const mail = await parse(raw);
    text = clean(mail.text?.trim() || textOfHtml(mail.html || ""), MAX_MAIL_LENGTH);
    const files = mail.attachments
      .filter(({ contentType }) => !SIGNATURE_FILE.test(contentType))
      .map(({ filename, contentType, content }) => ({
        name: clean(filename || contentType, 80),
        bytes: content,
      }));
    const bounce = bounceIn(mail, text);
    return { text, words: bounce ? "" : withoutHistory(text), files, bounce, problem: null };
  } catch (fault) {
    return unread(`It could not be read (${clean((fault as Error).message, 200)}).`, text);
  }
}

function senderIn(head: ParsedMail): string | null {
  const [sender, ...others] = head.from?.value ?? [];
  if (others.length > 0 || headersNamed(head, "from").length !== 1) return null;
  return email.safeParse(sender?.address).data ?? null;
}

/** Servers add headers on the way, and a careless sender uses one Message-ID twice. */
function keyOf(head: ParsedMail, body: Buffer): string {
  const named = ["from", "message-id", "date", "subject"].map((name) => headersNamed(head, name));
  return createHash("sha256")
    .update(JSON.stringify(named))
    .update(body.toString("latin1").replaceAll("\r", "").trim(), "latin1")
    .digest("hex");
}

/** The headers are read apart, so that a mail whose body defeats us still has its sender. */
export async function readMail(
  config: Config,
  raw: Buffer,
  sizeBytes: number,
): Promise<IncomingMail> {
  const start = raw.toString("latin1", 0, MAX_HEAD_BYTES);
  const headEnd = /\r?\n\r?\n|$/.exec(start)?.index;
  const head = await parse(raw.subarray(0, headEnd)).catch(() => parse(Buffer.from("\r\n")));
  const from = senderIn(head);
  const content = await contentOf(raw, sizeBytes);
  const ids = (name: string): string[] => idsIn(headersNamed(head, name).join(" "));
  const parents = [...new Set([...ids("references"), ...ids("in-reply-to")])];
  const isOurs = from === senderOf(config).address.toLowerCase();
  const body = sizeBytes > MAX_MAIL_BYTES ? Buffer.alloc(0) : raw.subarray(from ? headEnd : 0);
  const { MAIL_AUTHSERV_ID: server } = config;
  return {
    ...content,
    key: keyOf(head, body),
    from,
    subject: clean((head.subject ?? "").replace(/\s+/g, " "), 200),
    messageId: ids("message-id")[0] ?? null,
    parents: parents.toSpliced(1, parents.length - MAX_PARENTS),
    passedDmarc: Boolean(
      from && server && passedDmarc(headersNamed(head, "authentication-results"), server, from),
    ),
    machine:
      clean(machineSign(head) ?? "", 200) || (isOurs ? "It is from the desk's own address." : null),
    problem: content.problem ?? (from ? null : "It could not be read: it names no one sender."),
  };
}
