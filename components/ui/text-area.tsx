import clsx from "clsx";
import { type ClipboardEvent, type ComponentProps, type ReactNode, useState } from "react";
import { clip, formatCount } from "@/lib/engine/words";
import { LinkButton } from "./button";
import { BOX } from "./fields";

/** A browser takes seconds to lay out megabytes in a text box, and does it again for each key. */
const MAX_EDITED = 200_000;
const PREVIEW = 2000;

type Props = Omit<ComponentProps<"textarea">, "value" | "onChange"> & {
  value: string;
  onChange: (text: string) => void;
  code?: boolean;
};

/** Grows with its text, up to a limit. A very long text is held whole, and only its start is shown. */
export function TextArea({ value, onChange, code, className, ...props }: Props): ReactNode {
  const [isInsisted, setInsisted] = useState(false);
  const isHeld = value.length > MAX_EDITED && !isInsisted;
  // The browser's undo knows only what the box has shown.
  const [replaced, setReplaced] = useState<{ before: string; after: string }>();
  function replace(after: string): void {
    setReplaced({ before: value, after });
    onChange(after);
  }
  function onPaste(event: ClipboardEvent<HTMLTextAreaElement>): void {
    const pasted = event.clipboardData.getData("text");
    if (!pasted || (!isHeld && pasted.length <= MAX_EDITED)) return;
    event.preventDefault();
    const { value: shown, selectionStart, selectionEnd } = event.currentTarget;
    replace(isHeld ? pasted : shown.slice(0, selectionStart) + pasted + shown.slice(selectionEnd));
  }
  function onCopy(event: ClipboardEvent<HTMLTextAreaElement>): void {
    const { value: shown, selectionStart, selectionEnd } = event.currentTarget;
    if (!isHeld || selectionEnd - selectionStart < shown.length) return;
    event.preventDefault();
    event.clipboardData.setData("text/plain", value);
  }
  const undone = replaced?.after === value ? replaced.before : "";
  return (
    <>
      <textarea
        spellCheck={!code}
        className={clsx(
          BOX,
          "field-sizing-content block max-h-64 min-h-8 w-full resize-none py-1.5 read-only:text-muted",
          code && "font-mono",
          className,
        )}
        value={isHeld ? clip(value, PREVIEW) : value}
        readOnly={isHeld}
        onChange={(event) => onChange(event.target.value)}
        onPaste={onPaste}
        onCopy={onCopy}
        {...props}
      />
      {(isHeld || undone) && (
        <p className="flex w-full flex-wrap gap-x-3 text-muted text-xs">
          {isHeld && (
            <>
              This is the start of {formatCount(value.length)} characters.
              <LinkButton onClick={() => setInsisted(true)}>Edit them all, slowly</LinkButton>
              <LinkButton onClick={() => replace("")}>Clear</LinkButton>
            </>
          )}
          {undone && <LinkButton onClick={() => replace(undone)}>Put back what was here</LinkButton>}
        </p>
      )}
    </>
  );
}
