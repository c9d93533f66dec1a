"use client";

// Caught here, inside the layout that knows the customer's language.
export { default } from "../error";
