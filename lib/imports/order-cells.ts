import { amountHint, currencyDigits, isCurrency, parseAmount } from "@/lib/domain/money";
import { clip } from "@/lib/domain/words";
import type { Row } from "./csv-table";
import { type DateOrder, orderShownBy, readDate } from "./dates";
import type { Skip } from "./entry";
import { FIELDS, type Field, type Mapping, MONEY_FIELDS } from "./fields";
import { currencyOf, type DecimalMark, markShownBy, readNumber, toFigure } from "./numbers";
import type { ImportOptions } from "./options";
import { type Doubt, isDoubt, keyword } from "./reading";

export interface Sheet {
  mapping: Mapping;
  options: ImportOptions;
  shopify: boolean;
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
}

/** Exports often write these as negative. */
const DEDUCTIONS: Field[] = ["discount", "line_discount", "refunded"];
/** A second value in any other column of the order means that two orders share a number. */
const MAY_DIFFER: Field[] = ["notes", "customer_name", "reference"];
const MAY_BE_NONE: Field[] = [...DEDUCTIONS, "shipping", "tax"];
const NOTHING = /^(-|n\/?a|null|none)$/i;

/**
 * Reads the cells of one order's rows. A cell in doubt reads as empty, and is noted in `problems`.
 */
export class OrderCells {
  readonly problems: Skip[] = [];
  readonly currency: string;
  zoneless?: Skip;

  constructor(
    readonly rows: [Row, ...Row[]],
    readonly sheet: Sheet,
  ) {
    this.currency = this.readCurrency();
  }

  complain(field: Field, doubt: Doubt, row?: Row): undefined {
    this.problems.push(this.describe(field, doubt, row));
  }

  /** With no row, the value for the whole order, from whichever of its rows has one. */
  text(field: Field, row?: Row): string | undefined {
    if (row) return row.cells[field];
    const first = this.rowWith(field);
    const value = first.cells[field];
    const other = this.rows.find(
      ({ cells }) =>
        cells[field] && cells[field] !== value && keyword(cells[field]) !== keyword(value ?? ""),
    );
    if (other && !MAY_DIFFER.includes(field))
      this.complain(
        field,
        { doubt: `differs from row ${first.number}, which has the same order number` },
        other,
      );
    return value;
  }

  word<T>(field: Field, meanings: Map<string, T>, hint: string): T | undefined {
    const cell = this.text(field);
    return cell
      ? (meanings.get(keyword(cell)) ??
          this.complain(field, { doubt: `is not known. Use ${hint}` }))
      : undefined;
  }

  date(field: Field): string | undefined {
    const cell = this.text(field);
    if (!cell || NOTHING.test(cell)) return undefined;
    const { options, dateOrder } = this.sheet;
    const order = options.date_order ?? dateOrder ?? orderShownBy(cell);
    let date = readDate(cell, { order, timeZone: options.time_zone });
    // Some hours hardly move a window of days, but a booking's start is an appointment.
    if (isDoubt(date) && date.option === "time_zone" && field !== "starts_at") {
      this.zoneless ??= this.describe(field, date);
      date = readDate(cell, { order, timeZone: "UTC" });
    }
    return isDoubt(date) ? this.complain(field, date) : date.toISOString();
  }

  number(field: Field, row?: Row): string | undefined {
    const cell = this.text(field, row);
    if (!cell || (MAY_BE_NONE.includes(field) && NOTHING.test(cell))) return undefined;
    const figure = toFigure(cell);
    if (!figure) return this.complain(field, { doubt: "is not a number" }, row);
    const named = currencyOf(figure) ?? this.currency;
    if (named !== this.currency)
      return this.complain(
        field,
        { doubt: `is in ${named}, but the order is in ${this.currency}` },
        row,
      );
    const number = readNumber(figure.digits, this.markFor(field, figure.digits));
    if (isDoubt(number)) return this.complain(field, number, row);
    return figure.negative && number !== "0" && !DEDUCTIONS.includes(field)
      ? this.complain(field, { doubt: "is negative" }, row)
      : number;
  }

  minor(field: Field, row?: Row): bigint | undefined {
    const number = this.currency ? this.number(field, row) : undefined;
    if (number === undefined) return undefined;
    return (
      parseAmount(number, this.currency) ??
      this.complain(field, { doubt: `must be ${amountHint(this.currency)}` }, row)
    );
  }

  private describe(field: Field, { doubt, option }: Doubt, row: Row = this.rowWith(field)): Skip {
    const cell = row.cells[field];
    const column = this.sheet.mapping[field] ?? FIELDS[field].label;
    const message = `${column}: ${cell && field !== "email" ? `"${clip(cell, 40)}" ` : ""}${doubt}.`;
    return {
      row: row.number,
      order_id: clip(row.cells.id ?? "", 200),
      message,
      ...(option && { option }),
    };
  }

  private rowWith(field: Field): Row {
    return this.rows.find(({ cells }) => cells[field]) ?? this.rows[0];
  }

  private markFor(field: Field, digits: string): DecimalMark | undefined {
    const { options, decimalMark, shopify } = this.sheet;
    const shown = options.decimal_mark ?? markShownBy(digits) ?? decimalMark;
    if (shown || field === "quantity") return shown;
    // Yen have no decimals, so the mark in 5,000 is not one; and Shopify itself writes dinars as
    // 1.250.
    if (currencyDigits(this.currency) === 0) return digits.includes(",") ? "point" : "comma";
    return shopify && currencyDigits(this.currency) === 3 && digits.includes(".")
      ? "point"
      : undefined;
  }

  private readCurrency(): string {
    const cell = this.text("currency");
    if (cell) {
      const code = currencyOf({
        digits: "",
        negative: false,
        currency: keyword(cell).toUpperCase(),
      });
      if (code) return code;
      if (!/^\p{Sc}$/u.test(cell))
        return this.complain("currency", { doubt: 'is not a currency code, such as "USD"' }) ?? "";
    }
    const figures = MONEY_FIELDS.flatMap(
      (field) => toFigure(this.rowWith(field).cells[field] ?? "") ?? [],
    );
    const inHeader =
      /\b[A-Z]{3}\b/.exec(this.sheet.mapping.paid ?? this.sheet.mapping.total ?? "")?.[0] ?? "";
    const code =
      figures.map(currencyOf).find(Boolean) ??
      this.sheet.options.currency ??
      (isCurrency(inHeader) ? inHeader : "");
    if (!code)
      this.complain("currency", {
        doubt: "is not stated as a code. Set currency, such as currency=USD",
        option: "currency",
      });
    return code;
  }
}
