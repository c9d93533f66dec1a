import type { Desk } from "./desk";

// The command opens the desk and Next's bundles borrow it, so one process has one database and one
// set of workers.
const holder = globalThis as { refundDesk?: Desk };

export function shareDesk(desk: Desk): void {
  holder.refundDesk = desk;
}

export function currentDesk(): Desk {
  if (!holder.refundDesk)
    throw new Error("No desk is open: start the server with `npm start`, not with `next start`.");
  return holder.refundDesk;
}
