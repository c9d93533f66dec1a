import type { Logger } from "pino";
import type { Changes } from "@/lib/db/changes";
import type { Queue } from "@/lib/db/queue";
import type { Db } from "@/lib/db/types";
import type { Clock } from "@/lib/domain/clock";
import type { Config } from "@/lib/domain/config";
import type { Mailbox, Mailer, ReadMail } from "@/lib/providers/mail/mail";
import type { Model } from "@/lib/providers/model/model";
import type { PayoutProviders } from "@/lib/providers/payouts";
import type { ShopConnection } from "@/lib/providers/shop";
import type { Intake } from "./intake";
import type { RunQueue } from "./run-queue";

/**
 * Everything with a side effect. Functions take it as their first argument, so tests can replace
 * any part.
 */
export interface Desk {
  config: Config;
  demo: boolean;
  /** Signs sessions. Derive a key from it for any other use. */
  secret: string;
  db: Db;
  queue: Queue;
  intake: Intake;
  runs: RunQueue;
  changes: Changes;
  clock: Clock;
  /** For ids and outcomes. Never a secret, an address or a message's text. */
  log: Logger;
  model: Model | null;
  payouts: PayoutProviders;
  shop: ShopConnection | null;
  mail: Mailer | null;
  mailbox: Mailbox | null;
  readMail: ReadMail;
  close(): Promise<void>;
}
