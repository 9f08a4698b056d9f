import type { ModelTurn, Turn, Usage } from "../board/format";
import type { Price } from "../wire/models";
import { formatMarked } from "../words";

/** US dollars. One worked out from a listed price is an estimate: the bill may hold discounts and fees. */
export type Cost = { dollars: number; estimated: boolean };

/** A price as one server's model list gave it. */
export type ListedPrice = Price & { server: string; model: string };

/** Only what a server reported or listed: Callboard knows no prices of its own. */
export function costOf({ usage, sent }: ModelTurn, prices: ListedPrice[]): Cost | undefined {
  if (usage?.cost !== undefined) return { dollars: usage.cost, estimated: false };
  const price = prices.find(({ server, model }) => server === sent?.server && model === sent.model);
  if (!usage || !price) return undefined;
  const cached = Math.min(usage.cached ?? 0, usage.input);
  const input = (usage.input - cached) * price.input + cached * (price.cached ?? price.input);
  return { dollars: input + usage.output * price.output, estimated: true };
}

export const formatCost = ({ dollars, estimated }: Cost): string =>
  `${estimated ? "~" : ""}$${dollars.toLocaleString("en-US", dollars < 1 ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 })}`;

/** Every request of a conversation, added up. */
export function conversationUsage(path: Turn[]): Usage {
  const usages = path.flatMap((turn) => (turn.kind === "model" && turn.usage) || []);
  return {
    input: usages.reduce((sum, { input }) => sum + input, 0),
    output: usages.reduce((sum, { output }) => sum + output, 0),
    estimated: usages.some(({ estimated }) => estimated),
  };
}

/** In and out together, which is what caps and tests count. */
export function tokensUsed(path: Turn[]): number {
  const { input, output } = conversationUsage(path);
  return input + output;
}

/** "212 in · 18 out", with "~" before each figure of an estimate. */
export function formatUsage({ input, output, estimated }: Usage): string {
  return `${formatMarked(input, estimated)} in · ${formatMarked(output, estimated)} out`;
}
