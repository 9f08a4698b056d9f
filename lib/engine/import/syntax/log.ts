import { Unreadable } from "../literal";
import { NOTHING_FOUND } from "../shapes/recognise";
import { type Reading, type Source, sliceOf, spanIn } from "./source";

/** A log's lines start with a time or a level. */
export const LOG_LINE =
  /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[ T]\d|\d\d:\d\d:\d\d|(?:time|ts|level)=|(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR)\b(?!\s*=))/;
const ABOUT_A_REQUEST = /["'](?:messages|tools|input|contents)\\?["']\s*:/;

/** The requests that stand whole on a log's lines. */
export async function readLog(source: Source, read: (value: Source) => Promise<Reading>): Promise<Reading> {
  const readings: Reading[] = [];
  for (const { 0: braced, index } of source.text.matchAll(/\{.*/g)) {
    if (!ABOUT_A_REQUEST.test(braced)) continue;
    // What a logger cut short may have no brace left.
    const length = braced.lastIndexOf("}") + 1 || braced.length;
    readings.push(await read(sliceOf(source, index, index + length)));
  }
  if (!readings[0]) throw new Unreadable(spanIn(source, 0, 0), NOTHING_FOUND);
  return {
    syntax: `${readings[0].syntax} in a log`,
    documents: readings.flatMap((reading) => reading.documents),
    notes: readings.flatMap((reading) => reading.notes),
  };
}
