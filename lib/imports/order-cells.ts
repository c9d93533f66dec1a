import { amountHint, currencyDigits, isCurrency, parseAmount } from "@/lib/domain/money";
import { clip } from "@/lib/domain/words";
import { type Doubt, isDoubt, keyword, saysNo } from "./cell-text";
import type { Layout } from "./columns";
import { type DateOrder, orderShownBy, readDate } from "./dates";
import { Notes, type OrderDoubt, type Skip } from "./entry";
import { DATE_FIELDS, FIELDS, type Field, type Mapping, MONEY_FIELDS } from "./fields";
import { currencyOf, type DecimalMark, markShownBy, readNumber, toFigure } from "./numbers";
import type { ImportOptions, Question } from "./options";
import type { Row } from "./rows";
import type { Per } from "./survey";
import { noteUnread } from "./unread";

export interface Sheet {
  mapping: Mapping;
  options: ImportOptions;
  layout: Layout;
  guessed: Set<Field>;
  /** A workbook's sheets that are not read. */
  otherSheets: string[];
  totalPer?: Per;
  refundedPer?: Per;
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
}

/** Exports often write these as negative. */
const DEDUCTIONS: Field[] = [
  "discount",
  "line_discount",
  "shipping_discount",
  "refunded",
  "line_refunded",
];
/** A second value in any other column of the order means that two orders share a number. */
const MAY_DIFFER: Field[] = ["notes", "customer_name", "reference", "tracking_number", "carrier"];
const MAY_BE_NONE: Field[] = [...DEDUCTIONS, "shipping", "tax", "line_tax", "shipping_tax", "fees"];
const NOTHING = /^(-|n\/?a|null|none)$/i;
const NO_CHARGE = /^(free( shipping| delivery)?|nil|included|incl\.?)$/i;

function subjectOf(field: Field): OrderDoubt["about"] | undefined {
  if (field === "quantity") return "items";
  if (field === "updated_at" || field === "subtotal") return undefined;
  if (DATE_FIELDS.includes(field)) return "dates";
  return MONEY_FIELDS.includes(field) ? "money" : undefined;
}

/**
 * Reads the cells of one order's rows. A cell in doubt reads as empty, and is noted in `problems`,
 * or in `notes` if the order can do without it.
 */
export class OrderCells {
  readonly problems: Skip[] = [];
  readonly currency: string;
  readonly notes = new Notes();

  constructor(
    readonly rows: [Row, ...Row[]],
    readonly sheet: Sheet,
  ) {
    this.currency = this.readCurrency();
  }

  complain(field: Field, doubt: Doubt, row?: Row): undefined {
    const { guessed, mapping, options } = this.sheet;
    const name = mapping[field];
    if (!name || !guessed.has(field)) {
      this.problems.push(this.describe(field, doubt, row));
      return;
    }
    if (doubt.option) this.notes.questions.push(this.describe(field, doubt, row));
    const cell = (row ?? this.rowWith(field)).cells[field] ?? "";
    noteUnread(this.notes, { name, cell, about: subjectOf(field) }, options.ignore);
  }

  /** Notes a guess, for staff to see with each request, and for the importer to settle. */
  assume(field: Field, option: Question, ask: string, doubt: OrderDoubt): void {
    this.notes.questions.push(this.describe(field, { doubt: ask, option }));
    this.notes.doubts.set(option, doubt);
  }

  /** With no row, the value for the whole order, from whichever of its rows has one. */
  text(field: Field, row?: Row): string | undefined {
    if (row) return row.cells[field];
    const first = this.rowWith(field);
    const value = first.cells[field];
    if (!value) return undefined;
    const other = this.rows.find(
      ({ cells }) =>
        cells[field] && cells[field] !== value && keyword(cells[field]) !== keyword(value),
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
    const { options, dateOrder, mapping } = this.sheet;
    const order = options.date_order ?? dateOrder ?? orderShownBy(cell);
    const timeZone = /\b(utc|gmt)\)?$/i.test(mapping[field] ?? "") ? "UTC" : options.time_zone;
    let date = readDate(cell, { order, timeZone });
    // Some hours hardly move a window of days, but a booking's start is an appointment.
    if (isDoubt(date) && date.option === "time_zone" && field !== "starts_at") {
      this.notes.questions.push(this.describe(field, date));
      date = readDate(cell, { order, timeZone: "UTC" });
    }
    return isDoubt(date) ? this.complain(field, date) : date;
  }

  number(field: Field, row?: Row): string | undefined {
    const cell = this.text(field, row);
    if (!cell || (MAY_BE_NONE.includes(field) && (saysNo(cell) || NO_CHARGE.test(cell))))
      return undefined;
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
    const cell = this.currency ? this.text(field, row) : undefined;
    if (cell === undefined) return undefined;
    // Nearly every amount of a large export is spelt this way.
    const isPlain = /^\d+\.\d\d$/.test(cell) && this.sheet.options.decimal_mark !== "comma";
    const plainMinor = isPlain ? parseAmount(cell, this.currency) : null;
    if (plainMinor !== null) return plainMinor;
    const number = this.number(field, row);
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
    const { options, decimalMark, layout } = this.sheet;
    const shown = options.decimal_mark ?? markShownBy(digits) ?? decimalMark;
    if (shown || field === "quantity") return shown;
    // Yen have no decimals, so the mark in 5,000 is not one; and Shopify itself writes dinars as
    // 1.250.
    if (currencyDigits(this.currency) === 0) return digits.includes(",") ? "point" : "comma";
    return layout !== "csv" && currencyDigits(this.currency) === 3 && digits.includes(".")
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
