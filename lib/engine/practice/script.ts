import type { PracticeReply } from "../board/format";
import { contains } from "../words";

export type Situation = {
  message: string;
  /** The latest result since that message. */
  result: string | undefined;
  /** The tools that `tool_choice` leaves open. */
  allowed: string[];
  mustCall: boolean;
};

/** The first of a board's scripted replies that fits, and that the request allows. */
export function scriptedReply(script: PracticeReply[], now: Situation): PracticeReply | undefined {
  return script.find(
    ({ message, result, calls }) =>
      contains(now.message, message) &&
      (result === undefined || now.result === undefined
        ? result === now.result
        : contains(now.result, result)) &&
      (calls.length > 0 ? calls.every(({ name }) => now.allowed.includes(name)) : !now.mustCall),
  );
}
