import net from "node:net";

/** The name that the `pg` driver expects. A live socket is also the lock on the data folder. */
export const SOCKET_NAME = ".s.PGSQL.5432";

/** Resolves to null when no process is listening. */
export function connectIfListening(socketPath: string): Promise<net.Socket | null> {
  return new Promise((resolve, reject) => {
    const socket = net.connect(socketPath, () => resolve(socket));
    socket.on("error", (error: NodeJS.ErrnoException) =>
      ["ENOENT", "ECONNREFUSED", "ECONNRESET"].includes(error.code ?? "") ? resolve(null) : reject(error),
    );
  });
}
