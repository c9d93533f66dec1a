import { QueryClient, QueryObserver } from "@tanstack/react-query";
import { expect, test, vi } from "vitest";
import { refreshCases } from "./refresh-cases";

test("changes that come faster than the desk answers still reach the page, in one more reading", async () => {
  const client = new QueryClient();
  const answers = [];
  const queryFn = () => new Promise((resolve) => answers.push(resolve));
  new QueryObserver(client, {
    queryKey: ["cases"],
    queryFn,
    initialData: "old",
    staleTime: Infinity,
  }).subscribe(() => {});
  const refreshed = Promise.all([refreshCases(client), refreshCases(client), refreshCases(client)]);
  answers[0]("newer");
  await vi.waitFor(() => expect(answers).toHaveLength(2));
  expect(client.getQueryData(["cases"])).toBe("newer");
  answers[1]("newest");
  await refreshed;
  expect([client.getQueryData(["cases"]), answers.length]).toEqual(["newest", 2]);
});
