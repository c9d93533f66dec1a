import type { Prisma, PrismaClient } from "./generated/client";

export type * from "./generated/client";

export type Db = PrismaClient;

/**
 * A transaction, or the client itself where one statement is enough.
 * Inside a transaction use only its `tx`: the embedded database has one connection, and would
 * deadlock.
 */
export type Tx = Prisma.TransactionClient;
