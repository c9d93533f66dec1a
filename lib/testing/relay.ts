import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

export interface Relay {
  url: string;
  /** How often a client has written to the database. */
  sends(): number;
  /** The open connections neither answer nor break, as after a failover. New ones work. */
  goSilent(): void;
  close(): void;
}

/** Passes connections on to a database on this machine. */
export async function startRelay(databaseUrl: string): Promise<Relay> {
  const url = new URL(databaseUrl);
  const target = Number(url.port);
  const sockets: Socket[] = [];
  let sends = 0;
  const relay = createServer({ allowHalfOpen: true }, (client) => {
    const database = connect(target, "127.0.0.1");
    for (const socket of [client, database])
      sockets.push(socket.setNoDelay().on("error", () => {}));
    client
      .on("data", () => sends++)
      .pipe(database)
      .pipe(client);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  url.port = String((relay.address() as AddressInfo).port);
  return {
    url: url.href,
    sends: () => sends,
    goSilent() {
      for (const socket of sockets) socket.unpipe().pause();
    },
    close() {
      relay.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
