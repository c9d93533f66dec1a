import { stringify } from "csv-stringify/sync";

type Cells = Record<string, string>;

const ADDRESS = [
  "Name",
  "Street",
  "Address1",
  "Address2",
  "Company",
  "City",
  "Zip",
  "Province",
  "Country",
  "Phone",
];

export const SHOPIFY_HEADERS = [
  "Name,Email,Financial Status,Paid at,Fulfillment Status,Fulfilled at,Accepts Marketing,Currency,Subtotal,Shipping,Taxes,Total",
  "Discount Code,Discount Amount,Shipping Method,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem compare at price",
  "Lineitem sku,Lineitem requires shipping,Lineitem taxable,Lineitem fulfillment status",
  ...["Billing", "Shipping"].flatMap((kind) => ADDRESS.map((part) => `${kind} ${part}`)),
  "Notes,Note Attributes,Cancelled at,Payment Method,Payment Reference,Refunded Amount,Vendor,Outstanding Balance,Employee,Location",
  "Device ID,Id,Tags,Risk Level,Source,Lineitem discount",
  ...[1, 2, 3, 4, 5].map((number) => `Tax ${number} Name,Tax ${number} Value`),
  "Phone,Receipt Number,Duties,Billing Province Name,Shipping Province Name,Payment ID,Payment Terms Name,Next Payment Due At",
  "Payment References",
].flatMap((line) => line.split(","));

const ORDER: Cells = {
  Name: "#1001",
  Id: "5551234567001",
  Email: "customer@example.com",
  "Financial Status": "paid",
  "Fulfillment Status": "fulfilled",
  "Created at": "2026-12-13 14:05:00 -0500",
  "Paid at": "2026-12-13 14:05:02 -0500",
  "Fulfilled at": "2026-12-14 10:00:00 -0500",
  Currency: "USD",
  Shipping: "0.00",
  Taxes: "0.00",
  Total: "50.00",
  "Discount Amount": "0.00",
  "Refunded Amount": "0.00",
  "Outstanding Balance": "0.00",
  "Billing Name": "Sample Customer",
  "Billing Street": "1 Sample Street, Flat 2",
  "Shipping Name": "Sample Customer",
  "Shipping Street": "1 Sample Street, Flat 2",
  "Payment Method": "Shopify Payments",
  "Payment Reference": "c1001.1",
};

const ITEM: Cells = {
  "Lineitem quantity": "1",
  "Lineitem name": "Kettle, steel",
  "Lineitem price": "50.00",
  "Lineitem discount": "0.00",
  "Lineitem requires shipping": "true",
  "Lineitem taxable": "true",
  "Lineitem fulfillment status": "fulfilled",
};

/**
 * One order as Shopify writes it: a row an item, with the totals on the first. Unchanged, it is one
 * $50.00 kettle.
 */
export function shopifyRows(changes: Cells = {}, items: Cells[] = [{}]): string[][] {
  const order = { ...ORDER, ...changes };
  const repeated = { Name: order.Name, Email: order.Email, "Created at": order["Created at"] };
  return items.map((item, index) => {
    const cells: Partial<Cells> = { ...(index === 0 ? order : repeated), ...ITEM, ...item };
    return SHOPIFY_HEADERS.map((header) => cells[header] ?? "");
  });
}

export function shopifyExport(rows: string[][], delimiter = ","): string {
  return stringify([SHOPIFY_HEADERS, ...rows], { delimiter });
}
