import { type ReactNode, useState } from "react";
import { clip } from "@/lib/engine/words";
import { Code } from "../ui/code";

import { Markdown } from "./markdown";

/** The rest of a longer text is folded, so that a runaway reply cannot freeze the page. */
const MAX_PROSE = 100_000;

export function ReplyText({ text, reasoning }: { text: string; reasoning: string }): ReactNode {
  return (
    <>
      {reasoning && <Reasoning text={reasoning} />}
      {text && (
        <div data-part="messages" className="prose -mx-2 rounded px-2">
          <Markdown text={text.slice(0, MAX_PROSE)} />
          {text.length > MAX_PROSE && <Code text={text.slice(MAX_PROSE)} />}
        </div>
      )}
    </>
  );
}

function Reasoning({ text }: { text: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="text-muted" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="w-fit rounded">Reasoning</summary>
      {isOpen && (
        <p className="wrap-anywhere mt-1 whitespace-pre-wrap border-l-2 pl-3">{clip(text, 5 * MAX_PROSE)}</p>
      )}
    </details>
  );
}
