import { changeStream } from "@/lib/web/events";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", async ({ desk, request, staff }) =>
  changeStream(desk, [new URL(request.url).searchParams.get("customer") ?? "cases", staff.id]),
);
