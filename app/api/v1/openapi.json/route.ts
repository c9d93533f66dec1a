import { ok } from "@/lib/domain/result";
import { openApiDocument } from "@/lib/web/openapi/document";
import { openRoute } from "@/lib/web/routes";

export const GET = openRoute(async ({ desk }) => ok(openApiDocument(desk.config.PUBLIC_URL)));
