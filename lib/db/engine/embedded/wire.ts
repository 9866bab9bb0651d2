/** Cuts a Postgres client's bytes into messages. Those of the handshake have no type byte, and begin with zero. */
export async function* clientMessages(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const headerLength = 5;
  let pending: Buffer[] = [];
  let available = 0;
  let needed = headerLength;
  for await (const chunk of chunks) {
    pending.push(chunk);
    available += chunk.length;
    if (available < needed) continue;
    let bytes = Buffer.concat(pending);
    while (true) {
      needed = bytes.length < headerLength ? headerLength : messageLength(bytes);
      if (needed < headerLength) return;
      if (bytes.length < needed) break;
      yield bytes.subarray(0, needed);
      bytes = bytes.subarray(needed);
    }
    pending = [bytes];
    available = bytes.length;
  }
}

const isHandshake = (message: Buffer): boolean => message[0] === 0;

const messageLength = (bytes: Buffer): number =>
  isHandshake(bytes) ? bytes.readInt32BE(0) : 1 + bytes.readInt32BE(1);

const [CANCEL_CODE, TLS_CODE, GSS_CODE] = [80877102, 80877103, 80877104];
const HANDSHAKES: Record<number, MessageRole> = {
  [CANCEL_CODE]: "goodbye",
  [TLS_CODE]: "encryption",
  [GSS_CODE]: "encryption",
};
/** Terminate, Query, Sync and Flush. */
const TYPES: Record<string, MessageRole> = { X: "goodbye", Q: "last", S: "last", H: "last" };

/** After a `last` message the client waits for an answer. A `part` is only buffered. */
type MessageRole = "part" | "last" | "encryption" | "goodbye";

export function roleOf(message: Buffer): MessageRole {
  if (isHandshake(message)) return HANDSHAKES[message.readInt32BE(4)] ?? "last";
  return TYPES[message.toString("latin1", 0, 1)] ?? "part";
}

const READY_AND_IDLE = Buffer.from([0x5a, 0, 0, 0, 5, 0x49]);

export const endsOutsideTransaction = (answer: Buffer): boolean =>
  answer.subarray(-READY_AND_IDLE.length).equals(READY_AND_IDLE);

/** Asking for TLS is the one request that a server answers before a session starts. */
export const TLS_REQUEST = Buffer.from([0, 0, 0, 8, 0x04, 0xd2, 0x16, 0x2f]);
