import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { csvResponse } from "./csv";

const cellsOf = async (rows) =>
  parse(await csvResponse("a.csv", ["cell"], rows).text(), { bom: true })
    .slice(1)
    .flat();

test("a cell that a spreadsheet would run stays text", async () => {
  const cells = ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "\t1", "＝1"];
  expect(await cellsOf(cells.map((cell) => [cell]))).toEqual(cells.map((cell) => `'${cell}`));
});

test("amounts, quotes and line breaks come back as they were", async () => {
  const cells = ["-12.50", "349.00", 'say "hi", then\nleave', "a;=1", "₹"];
  expect(await cellsOf(cells.map((cell) => [cell]))).toEqual(cells);
});

test("a long export arrives whole", async () => {
  async function* rows() {
    for (let n = 0; n < 10_000; n++) yield [String(n)];
  }
  expect(await cellsOf(rows())).toHaveLength(10_000);
});

test("a file name cannot break out of its header", () => {
  expect(csvResponse('a"\r\nb.csv', [], []).headers.get("content-disposition")).toBe(
    'attachment; filename="a___b.csv"',
  );
});
