import { formatCount } from "../../words";
import { codeIn } from "../code";
import { CUT_OFF, TOO_DEEP, Unreadable } from "../literal";
import { NOTHING_FOUND, recognise } from "../shapes/recognise";
import { readJson } from "./json";
import { LOG_LINE, readLog } from "./log";
import { FENCE, readMarkdown } from "./markdown";
import { fromPieces, type Reading, type Source, spanIn } from "./source";

type Reader = (source: Source) => Reading | Promise<Reading>;

/** These parsers take a kilobyte or so for each value, so a text within the limit of bytes can still be too much. */
const MAX_SEPARATORS = 500_000;

const bounded =
  (read: Reader): Reader =>
  (source) => {
    if (source.text.split(/[,:;[{(\n]|- /, MAX_SEPARATORS + 2).length <= MAX_SEPARATORS + 1)
      return read(source);
    const message = `YAML and code are read up to ${formatCount(MAX_SEPARATORS)} lines and separators, and this has more. Save it as JSON.`;
    throw new Unreadable(spanIn(source, 0, 0), message);
  };

// The larger parsers load only for a text that needs them.
const python = bounded(async (source) => (await import("./python")).readPython(source));
const javaScript = bounded(async (source) => (await import("./javascript")).readJavaScript(source));
const yaml = bounded(async (source) => (await import("./yaml")).readYaml(source));
const curl: Reader = async (source) => (await import("./curl")).readCurl(source);
const log: Reader = (source) => readLog(source, (value) => readText(value, true));
const markdown: Reader = (source) => readMarkdown(source, (block) => readText(block, true));

/** A field cut out of a request, such as `"tools": […],`, gets its braces back. */
const fields: Reader = (source) =>
  readText(
    fromPieces(source, [
      { text: "{", from: 0 },
      { text: source.text, from: 0 },
      { text: "\n}", from: source.text.length },
    ]),
    true,
  );

/** The syntaxes that a text may be in, the likeliest first. None means that it looks like prose. */
function readersFor(text: string, inBlock: boolean): Reader[] {
  const start = text.slice(startOfContent(text));
  const fenced = !inBlock && text.search(FENCE) >= 0 ? [markdown] : [];
  if (/^(?:```|~~~)/.test(start)) return fenced;
  if (!inBlock && LOG_LINE.test(start)) return [log, ...readersFor(text, true), ...fenced];
  if (/^(?:[[{]|"[[{])/.test(start)) return [readJson, python, javaScript, ...fenced];
  if (/^["']\w+["']\s*:\s*[[{"']/.test(start)) return [fields, yaml];
  const isYaml =
    /^(?:---|%YAML|-\s|["']?[\w$-]+["']?:(?:\s|$))/.test(start) && !/^\w+:[^=\n:#]*=\s*[[({]/.test(start);
  const isCurl = /(?:^|\|)[ \t]*(?:[$%>] )?(?:[\w/]*\/)?curl(?:\.exe)?\s/m.test(text);
  const isScript =
    /^(?:const|let|var|export)\s|^import\s.*["']|^[ \t]*\/[/*]|JSON\.stringify\(|module\.exports/m.test(text);
  const isCode = isScript || /[=(]\s*[[({]|\(\s*\w+\s*=|\breturn\s*[[{]|^[\w.]+ ?=/m.test(text);
  const code = isScript ? [javaScript, python] : isCode ? [python, javaScript] : [];
  // Code comes before Markdown, since a description in it may hold a fence.
  return [...(isYaml ? [yaml] : []), ...code, ...fenced, ...(isCurl ? [curl] : [])];
}

/** Counts against a reading in which nothing was recognised. */
const SHAPELESS = 1e9;

function startOfContent(text: string): number {
  const trivia = /\s+|(?:#|\/\/).*|\/\*[\s\S]*?\*\//y;
  let start = 0;
  while (trivia.test(text)) start = trivia.lastIndex;
  return start;
}

/**
 * Tries each likely syntax until one gives tools or messages with nothing left to run. Failing that, the
 * best is the reading with the least code in it, or else the fault that came furthest into the text.
 */
export async function readText(source: Source, inBlock = false): Promise<Reading> {
  const readers = readersFor(source.text, inBlock);
  let best: { reading: Reading; code: number } | undefined;
  let fault: Unreadable | undefined;
  for (const read of readers) {
    // JavaScript would drop the backslash of a pattern's \d without a word.
    if (read === javaScript && fault?.message.includes("unknown escape")) continue;
    try {
      const reading = await read(source);
      const code = read === readJson ? 0 : reading.documents.flatMap(({ node }) => codeIn(node)).length;
      const hasShape = reading.documents.some((document) => recognise(document));
      if (read === readJson || (hasShape && (code === 0 || read === markdown || read === fields)))
        return reading;
      const score = hasShape ? code : code > 0 ? SHAPELESS + code : undefined;
      if (score !== undefined && score < (best?.code ?? Infinity)) best = { reading, code: score };
    } catch (error) {
      // The parsers recurse, and so overflow the stack on a text that is nested thousands deep.
      const isOverflow = error instanceof Error && /call stack|too much recursion/i.test(error.message);
      if (isOverflow) throw new Unreadable(spanIn(source, 0, 0), TOO_DEEP);
      if (!(error instanceof Unreadable) || error.message === TOO_DEEP) throw error;
      // A text that is JSON to its last character is no other syntax either.
      if (read === readJson && error.message.startsWith(CUT_OFF)) throw error;
      if (read === log && error.message !== NOTHING_FOUND) throw error;
      if (read === markdown && (best?.code ?? SHAPELESS) >= SHAPELESS) throw error;
      if (!fault || read === curl || error.span.offset > fault.span.offset + fault.span.length) fault = error;
    }
  }
  if (best) return best.reading;
  throw fault ?? new Unreadable(spanIn(source, 0, 0), NOTHING_FOUND);
}
