/** Replaces `length` characters at `offset` of a tool's source text. */
export type Edit = { offset: number; length: number; text: string };

/** `error`: the target refuses it. `warning`: it is ignored or weakened, or the evidence is uncertain. */
export type Severity = "error" | "warning" | "advice";

export type Fix = { title: string; edits: Edit[]; changesMeaning?: string };

/** Plain data, since it crosses from a worker. */
export type Finding = {
  rule: string;
  severity: Severity;
  message: string;
  /** A JSON pointer from the function object. */
  pointer: string;
  /** With `length`, a key or a scalar in the tool's source text. */
  offset: number;
  length: number;
  fix?: Fix;
};

/** The edits all refer to the original text, and must not overlap. */
export function applyEdits(source: string, edits: readonly Edit[]): string {
  let text = "";
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.offset - b.offset)) {
    text += source.slice(done, edit.offset) + edit.text;
    done = edit.offset + edit.length;
  }
  return text + source.slice(done);
}
