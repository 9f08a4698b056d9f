import type { ReactNode } from "react";
import { Markdown } from "../transcript/markdown";

/** A lesson's Markdown. One click selects a block of code, ready to copy. */
export function Prose({ text }: { text: string }): ReactNode {
  return (
    <div className="prose text-sm! [&>*+*]:mt-2! [&_code]:py-0! [&_pre]:select-all [&_pre]:p-2! [&_pre]:text-xs!">
      <Markdown key={text} text={text} />
    </div>
  );
}
