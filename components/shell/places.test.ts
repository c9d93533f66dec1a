import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { menuAt, type Viewer } from "./places";

const admin: Viewer = { role: "admin", has: { evals: true, setup: true } };
const names = (list: { name: string }[] = []) => list.map(({ name }) => name);

test("support is offered only what support uses", () => {
  const { sections } = menuAt("/inbox", { ...admin, role: "support" });
  expect(names(sections)).toEqual(["Inbox", "Orders", "Money"]);
  expect(names(sections.flatMap(({ places }) => places))).toEqual([
    "Inbox",
    "Orders",
    "Customers",
    "Payouts",
  ]);
});

test.each([
  ["/dashboard/refunded", "Money", "Ledger"],
  ["/dashboard/decisions", "Reports", "Overview"],
  ["/dashboard/contacts", "Reports", "Overview"],
  ["/approvals", "Settings", "Policy"],
  ["/settings/help/new", "Settings", "Assistant"],
])("%s is under %s, %s", (path, section, place) => {
  expect(menuAt(path, admin)).toMatchObject({ section: { name: section }, place: { name: place } });
});

test("a part that the desk does not use is offered only on its own page", () => {
  const viewer = { ...admin, has: { evals: false, setup: true } };
  expect(names(menuAt("/runs", viewer).section?.places)).toEqual(["Traces"]);
  expect(names(menuAt("/evals", viewer).section?.places)).toEqual(["Traces", "Evals"]);
});

test("every page of the console has its place in the menu", () => {
  const paths = readdirSync("app/(staff)", { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith("page.tsx"))
    .map((file) => `/${dirname(file).replaceAll("\\", "/")}`);
  const placeless = paths.filter((path) => !menuAt(path, admin).section);
  expect(placeless.sort()).toEqual(["/guards", "/not-allowed", "/settings"]);
});
