import { PrismaPg } from "@prisma/adapter-pg";
import { surroundings } from "./connection";

/** Prisma's adapter, which also hands over the connection of each transaction that it starts, for SQL to use. */
export class SharingAdapter extends PrismaPg {
  override async connect() {
    const adapter = await super.connect();
    const startTransaction = adapter.startTransaction.bind(adapter);
    adapter.startTransaction = async (isolationLevel) => {
      const started = await startTransaction(isolationLevel);
      const { transaction } = surroundings();
      // Prisma may also start one of its own, for other callers' queries, from inside an open one.
      if (transaction) transaction.driver ??= Reflect.get(started, "client");
      return started;
    };
    return adapter;
  }
}
