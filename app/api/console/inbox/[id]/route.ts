import { caseDetail } from "@/lib/views/inbox/case-detail";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", ({ desk, staff, id, request }) =>
  caseDetail(desk, staff, id, new URL(request.url).searchParams.get("task")),
);
