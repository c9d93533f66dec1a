import type { ShopAccess } from "../shop";

/** What the app is given in Shopify, and what goes without each. */
export const SCOPES: ShopAccess["missing"] = [
  { scope: "read_orders", needed: true, loses: "no order can be read" },
  { scope: "write_orders", needed: true, loses: "nothing can be refunded or cancelled" },
  { scope: "read_customers", needed: true, loses: "an order's customer cannot be read" },
  { scope: "read_all_orders", needed: false, loses: "orders over 60 days old are out of reach" },
  { scope: "read_fulfillments", needed: false, loses: "deliveries are found only by polling" },
  { scope: "read_locations", needed: false, loses: "returned goods are not restocked" },
  { scope: "write_app_proxy", needed: false, loses: "the storefront's chat cannot sign anyone in" },
];
