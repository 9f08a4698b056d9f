import { type ReactNode, useEffect } from "react";
import { callsOf } from "@/lib/engine/board/turns";
import { conversationUsage, costOf, formatCost } from "@/lib/engine/tokens/cost";
import { PART_KINDS } from "@/lib/engine/tokens/estimate";
import type { RequestSize } from "@/lib/engine/tokens/ledger";
import { formatCount, formatMarked, plural } from "@/lib/engine/words";
import { useBoard } from "@/lib/store/board";
import { useEndpoints } from "@/lib/store/endpoints";
import { useNextSize, useSizes } from "@/lib/store/sizes";
import { setView, useView } from "@/lib/store/view";
import { requestsOf } from "@/lib/store/wire";
import { Empty, Heading } from "../ui/note";
import { highlighting, PARTS, TokenChart } from "./token-chart";

export default function TokensTab(): ReactNode {
  const ledger = useSizes((sizes) => sizes.ledger);
  const next = useNextSize();
  const inspected = useView((view) => view.inspected);
  useEffect(() => () => setView({ highlight: undefined }), []);
  if (!ledger || !next) return <Empty title="Counting…" />;
  const chosen = ledger.requests.find(({ turnId }) => turnId === inspected) ?? next;
  return (
    <div className="h-full space-y-6 overflow-y-auto p-3.5">
      <section className="space-y-2">
        <Heading>Input of each request</Heading>
        <TokenChart sizes={[...ledger.requests, next]} chosen={chosen} />
      </section>
      <section className="space-y-1">
        <Heading>{chosen === next ? "Next request" : `Request ${chosen.number}`}</Heading>
        <PartTable size={chosen} />
        <p className="text-muted text-xs">
          {!chosen.estimated
            ? "The total is the server's. Its split is estimated."
            : chosen === next && ledger.rate
              ? "Estimated, and calibrated to the counts that this server reported."
              : "Estimated with the o200k tokenizer. Other models' counts differ."}
        </p>
      </section>
      <ConversationTotals />
    </div>
  );
}

const ROW = "flex h-7 w-full items-center gap-2 tabular-nums";

function PartTable({ size: { parts, total, estimated } }: { size: RequestSize }): ReactNode {
  return (
    <ul>
      {PART_KINDS.map((kind) => (
        <li key={kind} className="-mx-1.5">
          <button
            type="button"
            className={`${ROW} rounded px-1.5 hover:bg-ink/4`}
            title="Highlight this part"
            {...highlighting(kind)}
          >
            <span className={`size-2.5 rounded-xs ${PARTS[kind].fill}`} />
            {PARTS[kind].label}
            <span className="ml-auto text-muted text-xs">{Math.round((100 * parts[kind]) / total)}%</span>
            <span className="min-w-14 text-right">
              {parts[kind] > 0 ? `~${formatCount(parts[kind])}` : "0"}
            </span>
          </button>
        </li>
      ))}
      <li className={`${ROW} mt-1 justify-between border-t font-medium`}>
        Total <span>{formatMarked(total, estimated)}</span>
      </li>
    </ul>
  );
}

function ConversationTotals(): ReactNode {
  const turns = useBoard(requestsOf).filter((turn) => turn.usage);
  const prices = useEndpoints((endpoints) => endpoints.prices);
  if (turns.length === 0) return null;
  const { input, output, estimated } = conversationUsage(turns);
  const costs = turns.flatMap((turn) => costOf(turn, prices) ?? []);
  const cost = {
    dollars: costs.reduce((sum, { dollars }) => sum + dollars, 0),
    estimated: costs.some((each) => each.estimated),
  };
  const rows = [
    ["Requests", formatCount(turns.length)],
    ["Calls", formatCount(turns.flatMap(callsOf).length)],
    ["Input tokens", formatMarked(input, estimated)],
    ["Output tokens", formatMarked(output, estimated)],
    ...(costs.length > 0
      ? [
          [
            costs.length < turns.length ? `Cost of ${plural(costs.length, "priced request")}` : "Cost",
            formatCost(cost),
          ],
        ]
      : []),
  ];
  return (
    <section className="space-y-1">
      <Heading>This conversation</Heading>
      <dl>
        {rows.map(([label, value]) => (
          <div key={label} className={`${ROW} justify-between`}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
