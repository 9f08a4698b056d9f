import type { ReactNode } from "react";
import { setDraft } from "@/lib/store/board";
import { Button } from "../ui/button";
import { onSubmitKey } from "../ui/input-events";
import { TextArea } from "../ui/text-area";

type Props = { draftKey: string; label: string; text: string; code?: boolean; onSave: () => void };

/** Edits a message or a result in its place. */
export function InlineEdit({ draftKey, label, text, code, onSave }: Props): ReactNode {
  return (
    <div className="space-y-2">
      <TextArea
        autoFocus
        aria-label={label}
        code={code}
        value={text}
        onChange={(typed) => setDraft(draftKey, typed)}
        onKeyDown={onSubmitKey(onSave)}
      />
      <div className="flex flex-wrap items-center gap-2">
        <Button look="primary" onClick={onSave}>
          Go on from here
        </Button>
        <Button onClick={() => setDraft(draftKey, undefined)}>Cancel</Button>
        <span className="text-muted text-xs">What follows is kept, as another branch.</span>
      </div>
    </div>
  );
}
