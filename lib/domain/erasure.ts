/** Told to the admin with every erasure. */
export const BEYOND_ERASURE = [
  "Earlier backups, and scenarios saved from their runs.",
  "Notes and payment references that staff typed: the audit log and the ledger cannot be changed.",
  "Your shop, mailbox, payment provider, model provider and trace collector.",
  "A new order or message from their address, which makes a new customer.",
];

export const ON_THE_SERVER =
  "The PostgreSQL server's own files, logs and backups, until it reuses their room.";

export const NOT_YET_REWRITTEN =
  "The database's files, until they have been rewritten. That failed, and is tried again: see the log.";
