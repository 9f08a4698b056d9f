import { type ReactNode, useState } from "react";

import { Markdown } from "./markdown";

export function ReplyText({ text, reasoning }: { text: string; reasoning: string }): ReactNode {
  return (
    <>
      {reasoning && <Reasoning text={reasoning} />}
      {text && (
        <div data-part="messages" className="prose -mx-2 rounded px-2">
          <Markdown text={text} />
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
      {isOpen && <p className="wrap-anywhere mt-1 whitespace-pre-wrap border-l-2 pl-3">{text}</p>}
    </details>
  );
}
