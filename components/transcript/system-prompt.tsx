import type { ReactNode } from "react";
import { patchBoard, rawInEffect, useBoard } from "@/lib/store/board";
import { TextArea } from "../ui/text-area";
import { TokenCount } from "../ui/token-count";

export function SystemPrompt(): ReactNode {
  const system = useBoard((board) => board.system);
  const isOverridden = useBoard(rawInEffect) !== undefined;
  return (
    <div data-part="system" className="rounded px-2.5 pt-1.5 pb-1">
      <div className="flex h-6 items-center justify-between">
        <label htmlFor="system-prompt" className="font-semibold">
          System prompt
        </label>
        {isOverridden && (
          <span className="mr-auto ml-2 truncate text-muted text-xs">
            not sent: the request below has its own
          </span>
        )}
        {system && <TokenCount text={system} />}
      </div>
      <TextArea
        id="system-prompt"
        placeholder="None. Tell the model who it is and when to use its tools."
        className="-mx-2 w-[calc(100%+1rem)]! border-transparent! bg-transparent! py-1! text-muted! hover:border-edge! focus:bg-surface! focus:text-ink! not-focus:max-h-28!"
        value={system}
        onChange={(typed) => patchBoard({ system: typed })}
      />
    </div>
  );
}
