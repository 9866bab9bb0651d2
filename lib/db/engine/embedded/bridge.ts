import type { Socket } from "node:net";
import type { PGlite } from "@electric-sql/pglite";
import { clientMessages, endsOutsideTransaction, roleOf } from "./wire";

/** Shares PGlite's one session among connections. Each has it to itself until its transaction ends. */
export class Bridge {
  #lastInLine: Promise<void> = Promise.resolve();

  constructor(
    private readonly postgres: PGlite,
    private readonly idleTransactionMs = 30_000,
  ) {}

  /** Resolves when the client has finished. Rejects only if Postgres itself has failed. */
  async serve(socket: Socket): Promise<void> {
    let batch: Buffer[] = [];
    let endTurn: (() => void) | null = null;
    let watchdog: NodeJS.Timeout | undefined;
    try {
      for await (const message of clientMessages(untilClosed(socket))) {
        const role = roleOf(message);
        if (role === "goodbye") break;
        if (role === "encryption") socket.write("N");
        else batch.push(message);
        if (role !== "last") continue;

        clearTimeout(watchdog);
        endTurn ??= await this.#takeTurn();
        const answer = await this.#execute(batch);
        batch = [];
        socket.write(answer);
        if (endsOutsideTransaction(answer)) {
          endTurn();
          endTurn = null;
        } else {
          // An abandoned transaction would block everyone, and Postgres's own timeout hangs here.
          watchdog = setTimeout(() => socket.destroy(), this.idleTransactionMs);
        }
      }
    } finally {
      clearTimeout(watchdog);
      if (endTurn) await this.postgres.exec("ROLLBACK").finally(endTurn);
    }
  }

  async betweenTransactions<Result>(work: (postgres: PGlite) => Promise<Result>): Promise<Result> {
    const endTurn = await this.#takeTurn();
    return work(this.postgres).finally(endTurn);
  }

  #takeTurn(): Promise<() => void> {
    const ahead = this.#lastInLine;
    return new Promise((startTurn) => {
      this.#lastInLine = new Promise((endTurn) => ahead.then(() => startTurn(endTurn)));
    });
  }

  async #execute(messages: Buffer[]): Promise<Buffer> {
    const parts: Buffer[] = [];
    const onRawData = (data: Uint8Array) => parts.push(Buffer.from(data));
    for (const message of messages) await this.postgres.execProtocolRawStream(message, { onRawData });
    return Buffer.concat(parts);
  }
}

/** A client that is killed has finished too. The socket is left for its owner to close. */
async function* untilClosed(socket: Socket): AsyncGenerator<Buffer> {
  try {
    yield* socket.iterator({ destroyOnReturn: false });
  } catch {
    return;
  }
}
