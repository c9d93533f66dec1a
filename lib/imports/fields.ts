import { z } from "zod";

/**
 * What a CSV's column can hold, with the headers that are taken to mean it, the likeliest first.
 */
export const FIELDS = {
  id: {
    label: "Order number",
    headers:
      "order id|order number|order no|order|order ref|order reference|order num|order name|id|booking id|booking ref|invoice number|invoice no|invoice|ref|reference",
  },
  email: {
    label: "Customer's email",
    headers:
      "customer email|email|email address|billing email|buyer email|customer email address|contact email|client email",
  },
  paid: { label: "Amount paid", headers: "amount paid|total paid|paid amount|paid" },
  total: {
    label: "Order total",
    headers:
      "order total|grand total|total|total amount|order total amount|total price|order amount|amount",
  },
  currency: { label: "Currency", headers: "currency|currency code|order currency" },
  status: {
    label: "Order status",
    headers:
      "fulfillment status|fulfilment status|order status|delivery status|shipping status|status",
  },
  payment_status: { label: "Payment status", headers: "financial status|payment status" },
  customer_name: {
    label: "Customer's name",
    headers: "customer name|billing name|full name|buyer name|customer|shipping name",
  },
  placed_at: {
    label: "Date placed",
    headers:
      "placed at|created at|order date|date placed|placed|ordered at|ordered on|placed on|purchase date|created|date",
  },
  delivered_at: {
    label: "Date delivered",
    headers: "delivered at|delivery date|date delivered|delivered on|delivered|fulfilled at",
  },
  line_name: {
    label: "Item",
    headers:
      "lineitem name|line item|line name|lines name|item name|product name|item|product|product title|description",
  },
  quantity: {
    label: "Quantity",
    headers: "lineitem quantity|line quantity|lines quantity|item quantity|quantity|qty",
  },
  unit_price: {
    label: "Unit price",
    headers:
      "lineitem price|unit price|line unit price|lines unit price|price each|item price|item cost|product price|price",
  },
  line_id: {
    label: "Item's id or SKU",
    headers: "line id|lines id|lineitem sku|sku|item id|product id",
  },
  unit: { label: "Unit", headers: "unit|line unit" },
  line_discount: {
    label: "Item's discount",
    headers: "lineitem discount|line discount|item discount",
  },
  shipping: {
    label: "Shipping",
    headers:
      "shipping|shipping cost|shipping amount|shipping total|order shipping amount|delivery fee|postage",
  },
  tax: { label: "Tax", headers: "tax|taxes|tax amount|total tax|order total tax amount|vat" },
  discount: {
    label: "Discount",
    headers: "discount amount|discount|total discount|cart discount amount",
  },
  refunded: {
    label: "Already refunded",
    headers:
      "refunded elsewhere|refunded amount|amount refunded|refund amount|order refund amount|total refunded|refunded",
  },
  outstanding: { label: "Still owed", headers: "outstanding balance|balance due" },
  promised_at: { label: "Date promised", headers: "promised at|promised date|promised" },
  returned_at: { label: "Date returned", headers: "returned at|return date" },
  cancelled_at: { label: "Date cancelled", headers: "cancelled at|canceled at" },
  starts_at: { label: "Booking starts", headers: "starts at|start time" },
  provider: { label: "Payment provider", headers: "payment provider|provider" },
  reference: {
    label: "Payment reference",
    headers: "payment reference|payment intent|payment id|charge id|transaction id",
  },
  notes: { label: "Notes", headers: "notes|note|order notes|customer note" },
  shopify_id: { label: "Shopify's Id", headers: "" },
} as const;

export type Field = keyof typeof FIELDS;

export const FIELD_NAMES = Object.keys(FIELDS) as Field[];
export const MONEY_FIELDS: Field[] = [
  "paid",
  "total",
  "unit_price",
  "line_discount",
  "shipping",
  "tax",
  "discount",
  "refunded",
  "outstanding",
];
export const DATE_FIELDS: Field[] = [
  "placed_at",
  "delivered_at",
  "promised_at",
  "returned_at",
  "cancelled_at",
  "starts_at",
];

/** The header of each field's column. An empty one says that the file has no such column. */
export const mappingSchema = z.partialRecord(z.enum(FIELD_NAMES), z.string().max(500));

export type Mapping = z.infer<typeof mappingSchema>;
