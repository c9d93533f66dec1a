import { max, sum } from "@/lib/domain/decimal";
import { displayMinor } from "@/lib/domain/money";
import type { Field } from "./fields";
import type { OrderCells } from "./order-cells";
import {
  adjustedToTotal,
  listMinor,
  percentOf,
  pricedAt,
  readLines,
  type SheetLine,
  withoutRepeats,
} from "./order-lines";

/** One way to read an order's amounts. */
export interface Sums {
  lines: SheetLine[];
  shippingMinor: bigint;
  /** The order's, its lines' and its shipping's together. So is the discount. */
  taxMinor: bigint;
  taxIncluded: boolean;
  discountMinor: bigint;
  totalMinor: bigint;
  /** Each row gives its own total, not the order's. */
  rowTotals: boolean;
}

/** A column's amount: said once for the order, or added up from a part for each line. */
interface Amount {
  minor: bigint;
  parts?: bigint[];
}

export function totalField(cells: OrderCells): "total" | "paid" {
  return cells.rows.some((row) => row.cells.total) ? "total" : "paid";
}

function goodsMinor(lines: SheetLine[]): bigint {
  return sum(lines.map(listMinor));
}

function distance(a: bigint, b: bigint): bigint {
  return max(a - b, b - a);
}

function statedOnce(cells: OrderCells, field: Field, lines: SheetLine[]): bigint {
  const percent =
    field === "discount" ? percentOf(cells.text(field), goodsMinor(lines)) : undefined;
  return percent ?? cells.minor(field) ?? 0n;
}

function amountsOf(cells: OrderCells, field: Field, lines: SheetLine[]): Amount[] {
  if (cells.sheet.layout !== "csv" || lines.length === 1)
    return [{ minor: statedOnce(cells, field, lines) }];
  const percent = (cell: string | undefined, baseMinor: bigint): bigint | undefined =>
    field === "discount" ? percentOf(cell, baseMinor) : undefined;
  const given = cells.rows
    .map((row) => percent(row.cells[field], goodsMinor(lines)) ?? cells.minor(field, row))
    .filter((minor) => minor !== undefined);
  const parts = lines.map(
    (line) => percent(line.row.cells[field], listMinor(line)) ?? cells.minor(field, line.row) ?? 0n,
  );
  const once = { minor: given[0] ?? 0n };
  const added = { minor: sum(parts), parts };
  if (given.some((minor) => minor !== once.minor)) return [added];
  return added.minor === once.minor || added.minor === 0n ? [once] : [once, added];
}

/** The rows' amounts added up, if each is what its own item came to. */
export function sumOfRowTotals(
  cells: OrderCells,
  field: Field,
  lines: SheetLine[],
): bigint | undefined {
  if (cells.sheet.layout !== "csv" || lines.length === 1) return undefined;
  const totals = lines.map((line) => {
    const totalMinor = cells.minor(field, line.row);
    const ownDiscount =
      percentOf(line.row.cells.discount, listMinor(line)) ?? cells.minor("discount", line.row);
    const extras = [
      -(line.discountMinor || (ownDiscount ?? 0n)),
      line.taxMinor ?? cells.minor("tax", line.row) ?? 0n,
      cells.minor("shipping", line.row) ?? 0n,
    ];
    const possible = extras.reduce(
      (amounts, extra) => amounts.flatMap((amount) => [amount, amount + extra]),
      [listMinor(line)],
    );
    return possible.find((amount) => amount === totalMinor);
  });
  return totals.every((total) => total !== undefined) ? sum(totals) : undefined;
}

/** Every way to take the shipping, the discount and the tax, the likeliest first. */
function* charges(
  cells: OrderCells,
  listed: SheetLine[],
): Generator<Omit<Sums, "totalMinor" | "rowTotals">> {
  const shippingTaxMinor = cells.minor("shipping_tax") ?? 0n;
  const shippingOffMinor = cells.minor("shipping_discount") ?? 0n;
  const onLines = sum(listed.map((line) => line.discountMinor)) + shippingOffMinor;
  const taxOnLines = sum(listed.map((line) => line.taxMinor ?? 0n)) + shippingTaxMinor;
  // An item's total can be what is left after the order's discount.
  const net = listed.every((line) => line.totalMinor !== undefined);
  for (const { minor: shippingMinor } of amountsOf(cells, "shipping", listed))
    for (const discount of amountsOf(cells, "discount", listed))
      for (const tax of amountsOf(cells, "tax", listed)) {
        const lines = listed.map((line, index) => ({
          ...line,
          discountMinor: line.discountMinor || (discount.parts?.[index] ?? 0n),
          taxMinor: line.taxMinor ?? tax.parts?.[index],
        }));
        const itemised = sum(lines.map((line) => line.discountMinor)) + shippingOffMinor;
        const discounts = [
          max(discount.minor, itemised),
          discount.minor + onLines,
          ...(net ? [itemised] : []),
        ];
        for (const discountMinor of new Set(discounts))
          for (const taxMinor of new Set([
            max(tax.minor, taxOnLines),
            max(tax.minor + shippingTaxMinor, taxOnLines),
          ]))
            for (const taxIncluded of taxMinor > 0n ? [false, true] : [false])
              yield { lines, shippingMinor, discountMinor, taxMinor, taxIncluded };
      }
}

function chargedMinor(sums: Omit<Sums, "totalMinor" | "rowTotals">): bigint {
  const { lines, discountMinor, taxIncluded, taxMinor, shippingMinor } = sums;
  return goodsMinor(lines) - discountMinor + (taxIncluded ? 0n : taxMinor) + shippingMinor;
}

/** The first reading of these lines that comes to the total, give or take `slackMinor`. */
function addingUp(cells: OrderCells, lines: SheetLine[], slackMinor: bigint): Sums | undefined {
  const field = totalField(cells);
  const feesMinor = cells.minor("fees") ?? 0n;
  const near = (a: bigint, b: bigint): boolean => distance(a, b) <= slackMinor;
  const once = amountsOf(cells, field, lines).find(({ parts }) => !parts);
  for (const reading of once ? charges(cells, lines) : []) {
    const totalMinor = once?.minor ?? 0n;
    if ([0n, feesMinor].some((extra) => near(chargedMinor(reading) + extra, totalMinor)))
      return { ...reading, totalMinor, rowTotals: false };
  }
  const rowsMinor = sumOfRowTotals(cells, field, lines);
  if (rowsMinor === undefined) return undefined;
  // Rows' totals can leave out what belongs to the whole order: its shipping, and its discount.
  for (const leftOut of [0, 1, 2])
    for (const reading of charges(cells, lines)) {
      const { shippingMinor, discountMinor } = reading;
      const totalMinor =
        rowsMinor + ([0n, shippingMinor, shippingMinor - discountMinor][leftOut] ?? 0n);
      if (near(chargedMinor(reading), totalMinor))
        return { ...reading, totalMinor, rowTotals: true };
    }
}

/** Rows that are alike in everything are several of one item, or one row that was pasted twice. */
function settleRepeats(cells: OrderCells, several: Sums, pasted: Sums): Sums {
  const { options, totalPer } = cells.sheet;
  const per = options.total_per ?? totalPer;
  if (!options.total_per && totalPer !== "order") {
    const [low, high] = [pasted, several].map((sums) =>
      displayMinor(sums.totalMinor, cells.currency),
    );
    cells.assume(
      totalField(cells),
      "total_per",
      `stands on rows that are alike, so the order came to ${high} or ${low}. Set total_per=row or total_per=order`,
      {
        about: "money",
        text: `The imported file repeats a row of this order, so it came to ${high} or to ${low}.`,
      },
    );
  }
  return per === "row" ? several : pasted;
}

function soleLineMinor(cells: OrderCells): bigint {
  const [total, shipping, tax, discount] = (
    [totalField(cells), "shipping", "tax", "discount"] as const
  ).map((field) => statedOnce(cells, field, []));
  return max(0n, (total ?? 0n) - (shipping ?? 0n) - (tax ?? 0n) + (discount ?? 0n));
}

/**
 * A file does not say whether its tax is inside the prices, whether an amount is the row's or the
 * order's, whether a price is for one unit or for all, or whether two exports were pasted together.
 * The reading that adds up is the right one. If none does, the order is in doubt.
 */
export function readSums(cells: OrderCells): Sums {
  const listed = readLines(cells, () => soleLineMinor(cells));
  const single = withoutRepeats(listed);
  const others = (): SheetLine[][] =>
    cells.sheet.layout === "csv"
      ? [single, listed.map((line) => pricedAt(line, line.unitPriceMinor))]
      : [single];
  // Tax and percentages are rounded line by line in one system, and once in another.
  for (const slackMinor of [0n, BigInt(listed.length)]) {
    let sums =
      addingUp(cells, listed.map(adjustedToTotal), slackMinor) ??
      addingUp(cells, listed, slackMinor);
    if (sums?.rowTotals && single.length < listed.length) {
      const pasted = addingUp(cells, single, slackMinor);
      if (pasted) return settleRepeats(cells, sums, pasted);
    }
    for (const lines of sums ? [] : others()) sums ??= addingUp(cells, lines, slackMinor);
    if (sums) return sums;
  }
  // A second value in one of these columns has no explanation now.
  for (const field of ["shipping", "tax", "discount"] as const) cells.text(field);
  const [reading] = charges(cells, listed);
  const sums = {
    ...(reading as Sums),
    totalMinor: cells.minor(totalField(cells)) ?? 0n,
    rowTotals: false,
  };
  if (cells.currency) {
    const [parts, total] = [max(0n, chargedMinor(sums)), sums.totalMinor].map((minor) =>
      displayMinor(minor, cells.currency),
    );
    cells.notes.doubts.set("sums", {
      about: "money",
      text: `In the imported file, the items, shipping, tax and discount come to ${parts}, but the total is ${total}.`,
    });
  }
  return sums;
}

/**
 * The part of the discount that came off the shipping. Shopify's Subtotal is what the goods cost
 * after their discounts, which tells a free-shipping code from money off.
 */
export function readShippingDiscount(cells: OrderCells, sums: Sums): bigint | undefined {
  const { lines, shippingMinor, discountMinor } = sums;
  const stated = cells.minor("shipping_discount");
  const looseMinor = discountMinor - sum(lines.map((line) => line.discountMinor));
  if (stated !== undefined || shippingMinor === 0n || looseMinor <= 0n) return stated;
  const subtotalMinor = cells.minor("subtotal");
  if (subtotalMinor !== undefined) {
    const offMinor = subtotalMinor - (goodsMinor(lines) - discountMinor);
    if (offMinor === 0n) return undefined;
    const fits = offMinor > 0n && offMinor <= shippingMinor && offMinor <= looseMinor;
    if (fits && cells.sheet.layout === "shopify") return offMinor;
  }
  if (looseMinor === shippingMinor) {
    cells.notes.doubts.set("free shipping", {
      about: "money",
      text: "The discount equals the shipping, and may have been free shipping. Sharing it among the items is a guess.",
    });
  }
}
