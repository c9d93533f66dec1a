import { z } from "zod";

/**
 * What a sheet's column can hold, with the headers that are taken to mean it, the likeliest first.
 * A cell under one of `headers` must be readable. One under a `likely` header may hold something
 * else after all, so it leaves its order in doubt instead of skipping it.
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
  customer_locale: {
    label: "Customer's language",
    headers: "",
    likely: "customer locale|customer language|locale|language",
  },
  placed_at: {
    label: "Date placed",
    headers:
      "placed at|created at|order date|date placed|placed|ordered at|ordered on|placed on|purchase date|created|date",
    likely:
      "sale date|date of sale|sold at|sold on|date sold|date ordered|date created|created date|created on|invoice date|booking date|transaction date",
  },
  delivered_at: {
    label: "Date delivered",
    headers: "delivered at|delivery date|date delivered|delivered on|delivered|fulfilled at",
    likely: "delivered date|date of delivery",
  },
  line_name: {
    label: "Item",
    headers:
      "lineitem name|line item|line name|lines name|item name|product name|item|product|product title|description",
  },
  quantity: {
    label: "Quantity",
    headers: "lineitem quantity|line quantity|lines quantity|item quantity|quantity|qty",
    likely:
      "units|units sold|qty sold|quantity sold|qty ordered|quantity ordered|pieces|pcs|no of items|number of items",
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
    likely: "shipping fee|shipping charge|shipping price|delivery charge|delivery cost|p&p",
  },
  tax: {
    label: "Tax",
    headers: "tax|taxes|tax amount|total tax|order total tax amount|vat",
    likely: "tax total|sales tax|vat amount|total vat|gst",
  },
  discount: {
    label: "Discount",
    headers: "discount amount|discount|total discount|cart discount amount",
    likely: "discount total|discounts|order discount|coupon amount",
  },
  refunded: {
    label: "Already refunded",
    headers:
      "refunded elsewhere|refunded amount|amount refunded|refund amount|order refund amount|total refunded|refunded",
    likely: "refund|refunds|refunded total|refund total|already refunded",
  },
  outstanding: { label: "Still owed", headers: "outstanding balance|balance due" },
  promised_at: { label: "Date promised", headers: "promised at|promised date|promised" },
  returned_at: {
    label: "Date returned",
    headers: "returned at|return date",
    likely: "date returned|returned on",
  },
  cancelled_at: { label: "Date cancelled", headers: "cancelled at|canceled at" },
  starts_at: { label: "Booking starts", headers: "starts at|start time" },
  provider: { label: "Payment provider", headers: "payment provider|provider" },
  reference: {
    label: "Payment reference",
    headers: "payment reference|payment intent|payment id|charge id|transaction id",
  },
  notes: { label: "Notes", headers: "notes|note|order notes|customer note" },
  billing_email: {
    label: "Email, where the first is empty",
    headers: "",
    likely: "billing email|billing email address",
  },
  sku: { label: "Item's SKU", headers: "", likely: "lineitem sku|sku|item sku|product sku" },
  line_total: {
    label: "Item's total",
    headers: "",
    likely: "line total|lineitem total|item total|row total|line amount",
  },
  line_tax: {
    label: "Item's tax",
    headers: "",
    likely: "line tax|lineitem tax|item tax|line vat|item vat|line tax amount",
  },
  line_refunded: {
    label: "Item's refund",
    headers: "",
    likely: "line refunded|line refund|item refunded|item refund",
  },
  subtotal: {
    label: "Subtotal",
    headers: "",
    likely: "subtotal|order subtotal|order subtotal amount",
  },
  shipping_tax: {
    label: "Tax on shipping",
    headers: "",
    likely: "shipping tax|shipping tax total|shipping tax amount|shipping vat",
  },
  shipping_discount: { label: "Discount on shipping", headers: "", likely: "shipping discount" },
  fees: {
    label: "Fees, duties or tip",
    headers: "",
    likely: "duties|fee total|tip|gratuity|surcharge|service charge",
  },
  shipped_at: {
    label: "Date dispatched",
    headers: "",
    likely:
      "shipped at|shipped on|ship date|shipped date|date shipped|dispatched at|dispatched on|dispatch date|date dispatched",
  },
  updated_at: {
    label: "Date last changed",
    headers: "",
    likely: "updated at|last updated|date modified|modified at|last modified",
  },
  tracking_number: {
    label: "Tracking number",
    headers: "",
    likely: "tracking number|tracking no|tracking code|tracking",
  },
  carrier: {
    label: "Carrier",
    headers: "",
    likely: "carrier|shipping carrier|tracking company|courier",
  },
  country: {
    label: "Country",
    headers: "",
    likely:
      "shipping country|shipping address country|country|country code|billing country|card address country",
  },
  postcode: {
    label: "Postcode",
    headers: "",
    likely:
      "shipping zip|shipping postcode|shipping address postal code|postcode|postal code|zip|zip code|billing zip|billing postcode",
  },
  disputed: { label: "Disputed", headers: "", likely: "disputed|dispute status|chargeback" },
  captured: { label: "Stripe's Captured", headers: "" },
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
  "line_total",
  "line_tax",
  "line_refunded",
  "subtotal",
  "shipping_tax",
  "shipping_discount",
  "fees",
];
export const DATE_FIELDS: Field[] = [
  "placed_at",
  "delivered_at",
  "promised_at",
  "returned_at",
  "cancelled_at",
  "starts_at",
  "shipped_at",
  "updated_at",
];

/** The header of each field's column. An empty one says that the file has no such column. */
export const mappingSchema = z.partialRecord(z.enum(FIELD_NAMES), z.string().max(500));

export type Mapping = z.infer<typeof mappingSchema>;
