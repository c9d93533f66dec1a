import { unstable_rethrow } from "next/navigation";
import { isDatabaseDown, isDiskFull } from "@/lib/db/faults";
import { currentDesk } from "@/lib/desk/current";
import type { Desk } from "@/lib/desk/desk";
import { type Refusal, refuse } from "@/lib/domain/result";

/** Runs a request's work on the desk, and turns a fault into a refusal that gives nothing away. */
export async function onDesk<T>(work: (desk: Desk) => Promise<T>): Promise<T | Refusal> {
  const desk = currentDesk();
  try {
    return await work(desk);
  } catch (fault) {
    unstable_rethrow(fault);
    desk.log.error({ fault }, "a request failed");
    if (isDiskFull(fault))
      return refuse("unavailable", "disk_full", "The server's disk is full. Try again later.");
    return isDatabaseDown(fault)
      ? refuse(
          "unavailable",
          "database_unavailable",
          "The database is not answering. Try again in a moment.",
        )
      : refuse(
          "fault",
          "internal_error",
          "Something went wrong on our side. It is in the server's log.",
        );
  }
}
