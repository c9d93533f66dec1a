export interface OutgoingMail {
  /** The same for every attempt at one mail. */
  messageId: string;
  to: string;
  subject: string;
  text: string;
  /** False for words that a person wrote or approved. */
  automatic: boolean;
  inReplyTo?: string;
  references?: string[];
  /** Given for a customer's mail, which then has this name and look. */
  shop?: { name: string; colour: string };
}

export interface Mailer {
  /** Throws unless the server took the mail. */
  send(mail: OutgoingMail): Promise<void>;
}

/** A report that one of our mails did not arrive. */
export interface Bounce {
  /** Of the mail that came back, the likeliest first. */
  messageIds: string[];
  recipient: string | null;
  reason: string;
}

/** All of it is the sender's claim, but for `passedDmarc`. */
export interface IncomingMail {
  /** The same for every copy of one mail, by whatever way it came. */
  key: string;
  /** In lower case. Null unless it names exactly one sender. */
  from: string | null;
  subject: string;
  messageId: string | null;
  /** The ids that it answers, oldest first. */
  parents: string[];
  text: string;
  /** `text` without the history that it quotes. */
  words: string;
  files: { name: string; bytes: Uint8Array }[];
  passedDmarc: boolean;
  /** What shows that a machine wrote it. */
  machine: string | null;
  bounce: Bounce | null;
  /** Why it could not be read. */
  problem: string | null;
}

/** Never throws. For a mail past the size limit, `raw` need hold only its start. */
export type ReadMail = (raw: Buffer, sizeBytes: number) => Promise<IncomingMail>;

export interface ListedMail {
  uid: number;
  sizeBytes: number;
  arrivedAt: Date;
  writtenAt: Date;
  /** Tells it from others when its uid has changed. */
  mark: string;
}

/** Only ever read: no flag is set, and nothing is moved. A fault's message names what failed. */
export interface Mailbox {
  /** Its user, host and folder. */
  name: string;
  open(): Promise<{ uidValidity: bigint; lastUid: number }>;
  /** The uids after this one that arrived, or were written, on that day or later. Lowest first. */
  find(afterUid: number, since: Date): Promise<number[]>;
  list(uids: number[]): Promise<ListedMail[]>;
  /** Null if it has been deleted meanwhile. */
  read(uid: number, maxBytes: number): Promise<Buffer | null>;
  /** Signs in and opens the folder, on a connection of its own. */
  check(): Promise<void>;
  close(): void;
}
