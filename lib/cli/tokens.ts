import { APIS } from "../engine/board/format";
import type { EndpointOptions } from "../engine/endpoint/configured";
import { type Endpoint, newEndpoint } from "../engine/endpoint/endpoint";
import { type Imported, importEach } from "../engine/import/import-text";
import { pickUp } from "../engine/loop/pick-up";
import { sendProblem } from "../engine/loop/send-problem";
import { countLazily } from "../engine/tokens/count-lazily";
import { type Breakdown, PART_KINDS, totalOf } from "../engine/tokens/estimate";
import { ledgerOf } from "../engine/tokens/ledger";
import { formatCount } from "../engine/words";
import { endpointFromFlags } from "./environment";
import { readFileWith } from "./import-file";
import { print, UsageError } from "./terminal";

export async function tokens(file: string, flags: EndpointOptions & { json?: boolean }): Promise<void> {
  const named = endpointFromFlags(flags) ?? newEndpoint("practice");
  const lines: string[] = [];
  const { imported: requests } = await readFileWith(file, importEach);
  for (const imported of requests) {
    const endpoint = {
      ...named,
      model: flags.model || imported.model || (imported.kind === "board" ? named.model : ""),
      api: APIS.find((api) => api === flags.api) ?? imported.api ?? named.api,
    };
    const parts = await estimate(file, imported, endpoint);
    const total = totalOf(parts);
    const split = PART_KINDS.map((kind) => `${kind} ${formatCount(parts[kind])}`).join(" · ");
    lines.push(flags.json ? JSON.stringify({ total, ...parts }) : `~${formatCount(total)} in  (${split})`);
  }
  print(lines.join("\n"));
}

async function estimate(file: string, imported: Imported, endpoint: Endpoint): Promise<Breakdown> {
  const board = pickUp(imported.board);
  const problem = sendProblem(board, endpoint);
  if (problem?.at === "tool" || problem?.at === "settings")
    throw new UsageError(`${file}: ${problem.message}`);
  return (await ledgerOf(board, endpoint, countLazily)).next.parts;
}
