import { createHash } from "node:crypto";
import { unescape as percentDecoded } from "node:querystring";
import { type FetchMessageObject, ImapFlow, type ImapFlowOptions } from "imapflow";
import { MAIL_TIMEOUT_MS } from "@/lib/domain/mail-limits";
import type { ListedMail, Mailbox } from "./mail";

const LOOPBACK = /^(localhost|127\.[\d.]+|::1)$/;

function optionsOf({
  protocol,
  hostname,
  port,
  username,
  password,
  searchParams,
}: URL): ImapFlowOptions {
  const secure = protocol === "imaps:";
  const host = hostname.replace(/^\[|\]$/g, "");
  return {
    host,
    port: Number(port) || (secure ? 993 : 143),
    secure,
    // The password never crosses a network in the clear.
    doSTARTTLS: secure || LOOPBACK.test(host) ? undefined : true,
    auth: { user: percentDecoded(username), pass: percentDecoded(password) },
    tls: {
      ca: searchParams.get("tls.ca") ?? undefined,
      rejectUnauthorized:
        searchParams.get("tls.rejectUnauthorized") === "false" ? false : undefined,
    },
    connectionTimeout: MAIL_TIMEOUT_MS,
    greetingTimeout: MAIL_TIMEOUT_MS,
    socketTimeout: MAIL_TIMEOUT_MS,
    disableAutoIdle: true,
    logger: false,
  };
}

function whatFailed(fault: unknown, folder: string): string {
  const { authenticationFailed, mailboxMissing, responseText, message, code } = fault as Error & {
    authenticationFailed?: boolean;
    mailboxMissing?: boolean;
    responseText?: string;
    code?: string;
  };
  const said = responseText ?? (message || code);
  if (authenticationFailed) return `the server refused the user or the password: ${said}`;
  return mailboxMissing ? `there is no folder named ${folder}` : `${said}`;
}

function listed({ uid, size = 0, internalDate, envelope = {} }: FetchMessageObject): ListedMail {
  const { messageId, date, subject, from } = envelope;
  const arrivedAt = new Date(internalDate ?? 0);
  const written = new Date(date ?? Number.NaN);
  const hash = createHash("sha256").update(JSON.stringify([messageId, date, subject, from]));
  return {
    uid,
    sizeBytes: size,
    arrivedAt,
    writtenAt: Number.isNaN(written.getTime()) ? arrivedAt : written,
    mark: hash.digest("base64url").slice(0, 16),
  };
}

/** Keeps one connection, as providers limit sign-ins. After a fault, `open` makes another. */
export function imapMailbox(address: string): Mailbox {
  const url = new URL(address);
  const options = optionsOf(url);
  const folder = percentDecoded(url.pathname.slice(1)) || "INBOX";
  let client: ImapFlow | undefined;
  const close = (): void => {
    client?.close();
    client = undefined;
  };
  const connect = async (): Promise<ImapFlow> => {
    close();
    const fresh = new ImapFlow(options);
    // The command that meets the fault reports it.
    fresh.on("error", () => {});
    client = fresh;
    await fresh.connect();
    return fresh;
  };
  const explained = <T>(work: Promise<T>): Promise<T> =>
    work.catch((fault) => {
      close();
      throw new Error(whatFailed(fault, folder));
    });
  // On a lost connection imapflow answers "nothing", which would pass for an empty mailbox.
  const whileOpen = async <T>(work: (open: ImapFlow) => Promise<T>): Promise<T> => {
    const open = client;
    const answer = open?.usable ? await work(open) : undefined;
    if (!open?.usable || !open.mailbox) throw new Error("the server closed the connection");
    return answer as T;
  };
  const examine = async (): ReturnType<Mailbox["open"]> => {
    const open = client?.usable ? client : await connect();
    const { uidValidity, uidNext } = await open.mailboxOpen(folder, { readOnly: true });
    return { uidValidity, lastUid: uidNext - 1 };
  };
  return {
    name: `${options.auth?.user} at ${options.host}, ${folder}`,
    open: () => explained(examine()),
    find: (afterUid, since) =>
      explained(
        whileOpen(async (open) => {
          const query = { uid: `${afterUid + 1}:*`, or: [{ since }, { sentSince: since }] };
          const uids = await open.search(query, { uid: true });
          if (!Array.isArray(uids)) throw new Error("the server refused a search");
          // "9:*" also names the last mail when that is below 9.
          return uids.filter((uid) => uid > afterUid).sort((one, other) => one - other);
        }),
      ),
    list: (uids) =>
      explained(
        whileOpen(async (open) => {
          const parts = { size: true, internalDate: true, envelope: true };
          const found = uids.length > 0 ? await open.fetchAll(uids, parts, { uid: true }) : [];
          return found.map(listed).sort((one, other) => one.uid - other.uid);
        }),
      ),
    read: (uid, maxLength) =>
      explained(
        whileOpen(async (open) => {
          const [found] = await open.fetchAll([uid], { source: { maxLength } }, { uid: true });
          return found ? (found.source ?? Buffer.alloc(0)) : null;
        }),
      ),
    async check() {
      const apart = imapMailbox(address);
      await apart.open().finally(apart.close);
    },
    close,
  };
}
