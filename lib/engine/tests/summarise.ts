import type { TrialResult } from "./run-trial";

/** Shares run from 0 to 1. `low` and `high` bound the 95% Wilson interval. */
export type PassRate = { rate: number; low: number; high: number };

export type Summary = {
  trials: number;
  passed: number;
  failed: number;
  requestFailed: number;
  unanswered: number;
  /** This and the figures below are of the trials that passed or failed, and absent if there were none. */
  passRate?: PassRate;
  /** Absent too if no call was made. */
  invalidShare?: number;
  meanRounds?: number;
  meanTokens?: number;
  tokensEstimated: boolean;
  medianLatencyMs?: number;
};

const Z = 1.959964;

/** Unlike the textbook interval, Wilson's stays honest for few trials and for rates near 0 or 1. */
export function passRate(passed: number, count: number): PassRate {
  const centre = passed + Z ** 2 / 2;
  const spread = Z * Math.sqrt((passed * (count - passed)) / count + Z ** 2 / 4);
  return {
    rate: passed / count,
    low: passed === 0 ? 0 : (centre - spread) / (count + Z ** 2),
    high: passed === count ? 1 : (centre + spread) / (count + Z ** 2),
  };
}

const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** "100%" is kept for a share with no exception, and "0%" for one with no case. */
export const formatShare = (share: number): string =>
  percent(share > 0 && share < 1 ? Math.min(0.99, Math.max(0.01, share)) : share);

/** "90% (70–97%)". */
export const formatPassRate = ({ rate, low, high }: PassRate): string =>
  `${formatShare(rate)} (${formatShare(low).slice(0, -1)}–${formatShare(high)})`;

export function summarise(trials: TrialResult[]): Summary {
  const count = (outcome: TrialResult["outcome"]): number =>
    trials.filter((trial) => trial.outcome === outcome).length;
  const judged = trials.filter(({ outcome }) => outcome === "passed" || outcome === "failed");
  const total = (figure: "rounds" | "tokens" | "calls" | "invalidCalls"): number =>
    judged.reduce((sum, trial) => sum + trial[figure], 0);
  return {
    trials: trials.length,
    passed: count("passed"),
    failed: count("failed"),
    requestFailed: count("request_failed"),
    unanswered: count("unanswered"),
    tokensEstimated: judged.some(({ tokensEstimated }) => tokensEstimated),
    ...(judged.length > 0 && {
      passRate: passRate(count("passed"), judged.length),
      invalidShare: total("calls") > 0 ? total("invalidCalls") / total("calls") : undefined,
      meanRounds: total("rounds") / judged.length,
      meanTokens: total("tokens") / judged.length,
      medianLatencyMs: median(judged.map(({ latencyMs }) => latencyMs)),
    }),
  };
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}
