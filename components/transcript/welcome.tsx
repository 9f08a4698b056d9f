import type { ReactNode } from "react";
import { useBoard } from "@/lib/store/board";
import { useEndpoint } from "@/lib/store/endpoints";
import { openDialog } from "@/lib/store/view";
import { LinkButton } from "../ui/button";
import { ConversationList } from "./conversation-list";

const STEPS = [
  "You send a message, with your tools.",
  "The model replies with a call, which Callboard checks.",
  "You return a result, and the model answers from it.",
];

export function Welcome(): ReactNode {
  const isPractice = useEndpoint().provider === "practice";
  // A lesson gives its own directions.
  if (useBoard((board) => board.lesson)) return null;
  return (
    <div className="mx-auto max-w-md space-y-4 px-2 pt-[13vh]">
      <h2 className="font-semibold text-lg tracking-tight">One round trip, three moves</h2>
      <ol className="space-y-2 text-base">
        {STEPS.map((step, index) => (
          <li key={step} className="flex gap-3">
            <span className="mt-0.5 grid size-5 shrink-0 place-items-center rounded-full bg-accent/10 font-semibold text-accent text-xs">
              {index + 1}
            </span>
            {step}
          </li>
        ))}
      </ol>
      {isPractice && (
        <p className="text-muted">
          The practice model is a set of rules, not an LLM, and needs no key.{" "}
          <LinkButton onClick={() => openDialog({ kind: "endpoint" })}>Connect a real model</LinkButton>
        </p>
      )}
      <p className="text-muted">
        New to function calling?{" "}
        <LinkButton onClick={() => openDialog({ kind: "lessons" })}>Take the lessons</LinkButton>
      </p>
      <ConversationList title="Earlier conversations" />
    </div>
  );
}
