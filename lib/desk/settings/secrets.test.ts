import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { testDesk } from "@/lib/testing/test-desk";
import { settingsHistory } from "@/lib/views/settings/settings-history";
import { editSettings } from "./edit";
import { currentSettings, shownSettings } from "./read";
import { masked } from "./secrets";
import { updateSettings } from "./update";

const url = "https://desk:hunter2@shop.example.com/events";
const secrets = {
  webhooks: { url },
  model: {
    extra_parameters: { api_key: "hunter3", headers: { Authorization: "hunter4" }, user: "desk" },
  },
};

test.each([
  [url, "https://desk:****@shop.example.com/events"],
  ["https://hunter2@shop.example.com/", "https://****@shop.example.com/"],
  ["https://shop.example.com/?shop=7&token=hunter2", "https://shop.example.com/?shop=7&token=****"],
  ["https://Shop.example.com?shop=a%20b", "https://Shop.example.com?shop=a%20b"],
])("%s is shown as %s", (address, shown) => {
  expect(masked({ webhooks: { url: address } }).webhooks.url).toBe(shown);
});

test("no answer, history or refusal holds a secret, and a new password is still a change", async () => {
  const desk = await testDesk();
  const saved = await updateSettings(desk, desk.admin, secrets);
  must(
    await updateSettings(desk, desk.admin, {
      webhooks: { url: url.replace("hunter2", "hunter5") },
    }),
  );
  const stale = await editSettings(desk, desk.manager, {
    version: 2,
    patch: { webhooks: { url: null } },
  });
  expect(stale).toMatchObject({ code: "stale_version" });
  const history = await settingsHistory(desk.db);
  expect(history.data[0]?.differences).toMatchObject([{ path: ["webhooks", "url"] }]);
  const unchanged = await updateSettings(desk, desk.manager, {});
  expect(
    JSON.stringify([saved, stale, history, unchanged, await shownSettings(desk.db)]),
  ).not.toContain("hunter");
});

test("masked values sent back change nothing, and an edited address needs its password again", async () => {
  const desk = await testDesk();
  const shown = must(await updateSettings(desk, desk.admin, secrets));
  expect(must(await updateSettings(desk, desk.manager, shown)).version).toBe(2);
  must(await updateSettings(desk, desk.admin, { ...shown, mode: "guided" }));
  const moved = { webhooks: { url: "https://desk:****@other.example.com/events" } };
  expect(await updateSettings(desk, desk.admin, moved)).toMatchObject({
    kind: "invalid",
    message: expect.stringContaining("****"),
  });
  expect(await currentSettings(desk.db)).toMatchObject({ ...secrets, version: 3 });
});
