import { plural } from "../../words";
import { Unreadable } from "../literal";
import { type Reading, replaceIn, type Source, sliceOf } from "./source";

export const FENCE = /^([ \t>]*)(`{3,}|~{3,})([^`\n]*)$/gm;
/** A block with none of these words is some other example, and may be anything. */
const ABOUT_TOOLS = /\b(?:parameters|properties|input_?schema|messages|tool_calls)["'”]?\s*[:=]/i;

/** Everything in a text's fenced code blocks. */
export async function readMarkdown(
  source: Source,
  read: (block: Source) => Promise<Reading>,
): Promise<Reading> {
  const readings: Reading[] = [];
  const faults: Unreadable[] = [];
  for (const block of blocksOf(source)) {
    try {
      readings.push(await read(block));
    } catch (error) {
      if (!(error instanceof Unreadable) || ABOUT_TOOLS.test(block.text)) throw error;
      faults.push(error);
    }
  }
  if (readings.length === 0 && faults[0]) throw faults[0];
  const skipped =
    faults.length > 0 ? [`Skipped ${plural(faults.length, "code block")} with no tools or messages.`] : [];
  return {
    syntax: `${[...new Set(readings.map((reading) => reading.syntax))].join(" and ")} in Markdown`,
    documents: readings.flatMap((reading) => reading.documents),
    notes: [...readings.flatMap((reading) => reading.notes), ...skipped],
  };
}

function blocksOf(source: Source): Source[] {
  const blocks: Source[] = [];
  let open: { margin: string; fence: string; from: number } | undefined;
  const close = ({ margin, from }: { margin: string; from: number }, to?: number): void => {
    const block = sliceOf(source, from, to);
    // A block in a list or a quotation has that margin on every line.
    const pattern = new RegExp(`^[ \\t>]{1,${margin.length || 1}}`, "gm");
    blocks.push(margin ? replaceIn(block, pattern, () => "") : block);
  };
  for (const { 0: line, 1: margin = "", 2: fence = "", 3: info = "", index } of source.text.matchAll(FENCE)) {
    if (!open) open = { margin, fence, from: index + line.length + 1 };
    else if (fence.startsWith(open.fence) && !info.trim() && margin.length < open.margin.length + 4) {
      close(open, index);
      open = undefined;
    }
  }
  if (open) close(open);
  return blocks;
}
