// Token counts follow the board, a moment behind it.
import { useEffect, useState } from "react";
import { create } from "zustand";
import { countTokens, knownCount } from "../browser/counter";
import { measure, messagePiece } from "../engine/tokens/estimate";
import type { Ledger, RequestSize } from "../engine/tokens/ledger";
import { currentBoard, useOpenBoard } from "./board";
import { currentEndpoint } from "./endpoints";
import { follow } from "./follow";
import { useIsSettled } from "./stages";

/** A message is counted once the typing pauses. */
const TYPING_MS = 250;

export const useSizes = create<{ ledger?: Ledger; next?: RequestSize }>(() => ({}));

export async function startCounting(): Promise<void> {
  const { ledgerOf } = await import("../engine/tokens/ledger");
  follow(
    () => {
      const { turns, head, tools, system, toolChoice } = currentBoard();
      return [turns, head, tools, system, toolChoice, currentEndpoint()];
    },
    async () => useSizes.setState({ ledger: await ledgerOf(currentBoard(), currentEndpoint(), countTokens) }),
  );
  useSizes.subscribe(({ ledger }, before) => ledger !== before.ledger && countDraft());
  let pause: ReturnType<typeof setTimeout> | undefined;
  useOpenBoard.subscribe(({ board }, before) => {
    if (board.draft === before.board.draft) return;
    clearTimeout(pause);
    pause = setTimeout(countDraft, TYPING_MS);
  });
}

/** The next request with the message that is being typed. */
async function countDraft(): Promise<void> {
  const { ledger } = useSizes.getState();
  const { draft } = currentBoard();
  if (!ledger) return;
  const [size = 0] = draft.trim() ? await measure([messagePiece(draft)], countTokens) : [];
  if (ledger !== useSizes.getState().ledger || draft !== currentBoard().draft) return;
  const added = Math.round(size * (ledger.rate ?? 1));
  const { parts, total } = ledger.next;
  useSizes.setState({
    next: { ...ledger.next, parts: { ...parts, messages: parts.messages + added }, total: total + added },
  });
}

export const useNextSize = (): RequestSize | undefined => useSizes((sizes) => sizes.next);

/** A text's size. While a changed text is being counted, the last size stands. */
export function useTokenCount(text: string): number | undefined {
  const isSettled = useIsSettled();
  const [counted, setCounted] = useState<number>();
  useEffect(() => {
    if (!isSettled) return;
    let isCurrent = true;
    countTokens([text]).then(([size]) => isCurrent && setCounted(size));
    return () => {
      isCurrent = false;
    };
  }, [text, isSettled]);
  return knownCount(text) ?? counted;
}
