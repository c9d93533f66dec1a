import type { Role } from "@/lib/domain/actor";

export interface DemoPerson {
  role: Role | "customer";
  email: string;
  name: string;
  /** Completes "Sign in as". */
  title: string;
  home: string;
}

export const FOOD_CUSTOMER: DemoPerson = {
  role: "customer",
  email: "food@example.com",
  name: "Sample Food Customer",
  title: "the food customer",
  home: "/chat",
};
export const BOAT_CUSTOMER: DemoPerson = {
  role: "customer",
  email: "boat@example.com",
  name: "Sample Boat Customer",
  title: "the boat customer",
  home: "/chat",
};
export const BIKE_CUSTOMER: DemoPerson = {
  role: "customer",
  email: "bike@example.com",
  name: "Sample Bike Customer",
  title: "the bike customer",
  home: "/chat",
};
export const CLOTHES_CUSTOMER: DemoPerson = {
  role: "customer",
  email: "clothes@example.com",
  name: "Sample Clothes Customer",
  title: "the clothes customer",
  home: "/chat",
};
export const DEMO_SUPPORT: DemoPerson = {
  role: "support",
  email: "support@example.com",
  name: "Sample Support",
  title: "support",
  home: "/inbox",
};
export const DEMO_MANAGER: DemoPerson = {
  role: "manager",
  email: "manager@example.com",
  name: "Sample Manager",
  title: "a manager",
  home: "/dashboard",
};
export const DEMO_ADMIN: DemoPerson = {
  role: "admin",
  email: "admin@example.com",
  name: "Sample Admin",
  title: "an admin",
  home: "/settings",
};

export const DEMO_PEOPLE = [
  FOOD_CUSTOMER,
  BOAT_CUSTOMER,
  BIKE_CUSTOMER,
  CLOTHES_CUSTOMER,
  DEMO_SUPPORT,
  DEMO_MANAGER,
  DEMO_ADMIN,
];

export function sampleCustomer(number: number): { email: string; name: string } {
  return { email: `sample-${number}@example.com`, name: `Sample Customer ${number}` };
}
