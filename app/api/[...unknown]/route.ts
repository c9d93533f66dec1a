import { refuse } from "@/lib/domain/result";
import { openRoute } from "@/lib/web/routes";

const noSuchRoute = openRoute(async () =>
  refuse("not_found", "route_not_found", "The API has no such route."),
);

export {
  noSuchRoute as GET,
  noSuchRoute as POST,
  noSuchRoute as PUT,
  noSuchRoute as PATCH,
  noSuchRoute as DELETE,
};
