import { type Failure, newBoard, newTool } from "../board/format";
import { userTurn } from "../board/turns";
import { FAILURE_ADVICE } from "../wire/advice";
import { exchange } from "../wire/exchange";
import { listModels } from "../wire/models";
import { buildRequest, setupOf } from "../wire/request";
import type { Connection } from "../wire/transport";
import { clip } from "../words";

/** `works` is undefined where an earlier failure left it unknown. */
export type Probe = { subject: "Address" | "Key" | "Tool calling"; works?: boolean; detail: string };

const TOOL = newTool({
  name: "get_time",
  description: "Get the current time in a city.",
  parameters: { type: "object", properties: { city: { type: "string" } }, required: ["city"] },
});

const explain = ({ kind, message }: Failure): string =>
  `${FAILURE_ADVICE[kind].title}: ${clip(message, 300)} ${FAILURE_ADVICE[kind].next}`;

/** Some servers list their models to anyone, so only a real request proves the key. It sends one small one. */
export async function testConnection(connection: Connection, signal: AbortSignal): Promise<Probe[]> {
  const { endpoint } = connection;
  const probes = (...found: Omit<Probe, "subject">[]): Probe[] =>
    (["Address", "Key", "Tool calling"] as const).map((subject, index) => ({
      subject,
      ...(found[index] ?? { detail: "Not tested." }),
    }));
  const reached = { works: true, detail: "The server answers." };
  const accepted = { works: true, detail: "The server accepted the request." };
  const broken = (failure: Failure) => ({ works: false, detail: explain(failure) });

  const listing = await listModels(connection, signal);
  const request = buildRequest(setupOf(newBoard({ tools: [TOOL] }), endpoint, { mode: "auto" }), [
    userTurn(null, "What time is it in Paris? Use the get_time tool."),
  ]);
  const isUnreachable = !listing.ok && listing.error.kind === "network";
  const sent =
    isUnreachable || !endpoint.model.trim() ? undefined : await exchange(connection, request, { signal });
  const failure = sent ? sent.failure : listing.ok ? undefined : listing.error;

  if (failure?.kind === "auth" || failure?.kind === "quota") return probes(reached, broken(failure));
  if (failure && !listing.ok && /network|timeout|not_an_api|not_found/.test(failure.kind))
    return probes(broken(failure));
  if (failure) return probes(reached, { detail: "Not known, since the request failed." }, broken(failure));
  if (!sent) return probes(reached, { detail: "Choose a model to test the key and tool calling." });
  return probes(
    reached,
    accepted,
    sent.reply.calls.length > 0
      ? { works: true, detail: "The model called the test tool." }
      : {
          works: false,
          detail: `The model made no call. It, or the server's chat template, may lack tool calling. It said: ${clip(sent.reply.text, 200)}`,
        },
  );
}
