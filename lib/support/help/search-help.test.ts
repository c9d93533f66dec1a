import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { testDesk } from "@/lib/testing/test-desk";
import { deleteHelpPage } from "./delete-help-page";
import { saveHelpPage } from "./save-help-page";
import { searchHelp } from "./search-help";

test("any word may match, the best page comes first, and at most three come back", async () => {
  const desk = await testDesk();
  for (const title of ["Opening hours", "Gift cards", "Sizes", "Returning a parcel"]) {
    must(await saveHelpPage(desk, desk.manager, { title, body: "Ask us about any parcel." }));
  }
  const found = await searchHelp(desk.db, "how do I return my zebra parcels?");
  expect(found).toHaveLength(3);
  expect(found[0]).toEqual({ title: "Returning a parcel", excerpt: "Ask us about any parcel." });
  for (const query of ["zebra", "the of and", "", "'; & | ! (:* \\ \0"])
    expect(await searchHelp(desk.db, query)).toEqual([]);
  expect(
    await searchHelp(desk.db, "!sizes & (o'clock <-> http://example.com/a?b=1&c='2"),
  ).toMatchObject([{ title: "Sizes" }]);
});

test("a long page gives the passage that matches, in at most 600 characters", async () => {
  const desk = await testDesk();
  const filler =
    "Our extraordinarily conscientious representatives acknowledge correspondence. ".repeat(80);
  must(
    await saveHelpPage(desk, desk.manager, {
      title: "Boats",
      body: `${filler}Life jackets are free for children. ${filler}`,
    }),
  );
  const [found] = await searchHelp(desk.db, "jacket");
  expect(found.excerpt).toContain("Life jackets are free for children");
  expect((await searchHelp(desk.db, "correspondence"))[0].excerpt.length).toBeLessThanOrEqual(600);
});

test("search follows an edit and a deletion", async () => {
  const desk = await testDesk();
  const { id } = must(
    await saveHelpPage(desk, desk.manager, { title: "Delivery", body: "By bicycle." }),
  );
  must(await saveHelpPage(desk, desk.manager, { id, title: "Delivery", body: "By van." }));
  expect(await searchHelp(desk.db, "bicycle")).toEqual([]);
  expect(await searchHelp(desk.db, "van")).toHaveLength(1);
  must(await deleteHelpPage(desk, desk.manager, { id }));
  expect(await searchHelp(desk.db, "van")).toEqual([]);
});
