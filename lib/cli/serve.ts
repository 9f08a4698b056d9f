import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { hostname } from "node:os";
import type { EndpointOptions } from "../engine/endpoint/configured";
import { isLoopback } from "../engine/endpoint/endpoint";
import { messageOf } from "../engine/outcome";
import { sleep } from "../engine/sleep";
import { launchVariables } from "./launch";
import { print, report, UsageError } from "./terminal";

type Flags = EndpointOptions & { port: number; host: string; open: boolean };

export async function serve(flags: Flags): Promise<void> {
  const { host } = flags;
  const variables = launchVariables(flags);
  const port = await freePort(host, flags.port);
  Object.assign(process.env, variables, { HOSTNAME: host, PORT: String(port), NEXT_TELEMETRY_DISABLED: "1" });
  // Next's banner would print a second URL, without the token. Its errors still show.
  console.log = () => {};
  await import(new URL("../server/server.js", import.meta.url).href);
  while (!(await accepts(host, port))) await sleep(10);

  const name = /^(0\.0\.0\.0|::)$/.test(host) ? hostname() : host.includes(":") ? `[${host}]` : host;
  const url = `http://${name}:${port}/#token=${encodeURIComponent(variables.CALLBOARD_ACCESS_TOKEN ?? "")}`;
  print(`Callboard is running at ${url}`);
  if (!isLoopback(host)) report("Hosted mode: other machines can reach it. See docs/hosting.md.");
  if (flags.open && process.stdout.isTTY) await (await import("open")).default(url);
}

/** Boards are stored per origin, so moving to another port unasked would seem to lose them. */
async function freePort(host: string, port: number): Promise<number> {
  const probe = createServer().listen(port, host);
  try {
    await once(probe, "listening");
  } catch (error) {
    throw new UsageError(
      (error as NodeJS.ErrnoException).code === "EADDRINUSE"
        ? `Port ${port} is in use, perhaps by another Callboard. Stop that, or choose a port with --port; the browser keeps each port's boards apart.`
        : `Cannot listen on ${host}, port ${port}: ${messageOf(error)}`,
    );
  }
  const bound = (probe.address() as AddressInfo).port;
  await once(probe.close(), "close");
  return bound;
}

async function accepts(host: string, port: number): Promise<boolean> {
  const socket = connect(port, host);
  const didConnect = await once(socket, "connect").then(Boolean, () => false);
  socket.destroy();
  return didConnect;
}
