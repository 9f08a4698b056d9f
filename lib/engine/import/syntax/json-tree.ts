import { parseExactly } from "../../json/parse";
import { endOfValue, repeatsKeys, startOfNext } from "../../json/scan";
import type { Json } from "../../json/value";
import type { Entry, Literal } from "../literal";
import { type Source, spanIn } from "./source";

/**
 * The places in a text that is known to be JSON, whose value is given. A tree of every value takes a hundred
 * times the text's size, and few places are ever asked for, so each list or object is read when it is first opened.
 */
export function jsonTree(source: Source, value: Json): Literal {
  const start = startOfNext(source.text, 0);
  const isPlain = !repeatsKeys(source.text, value);
  return literalAt(source, start, source.text.trimEnd().length, isPlain);
}

function literalAt(source: Source, start: number, end: number, isPlain: boolean): Literal {
  const char = source.text[start];
  if (char === "{" || char === "[") return new Container(source, start, end, isPlain) as Literal;
  const value = parseExactly(source.text.slice(start, end));
  return { kind: "scalar", value, ...spanIn(source, start, end) } as Literal;
}

class Container {
  readonly kind: "object" | "array";
  readonly offset: number;
  readonly length: number;
  private readItems?: Literal[];
  private readEntries?: Entry[];

  constructor(
    private readonly source: Source,
    private readonly start: number,
    private readonly end: number,
    readonly isPlain: boolean,
  ) {
    this.kind = source.text[start] === "{" ? "object" : "array";
    this.offset = source.origin(start);
    this.length = source.origin(end - 1) + 1 - this.offset;
  }

  get items(): Literal[] {
    this.readItems ??= this.members();
    return this.readItems;
  }

  get entries(): Entry[] {
    if (this.readEntries) return this.readEntries;
    const members = this.members();
    this.readEntries = [];
    for (let index = 0; index < members.length; index += 2) {
      const keySpan = members[index] as Literal & { value: string };
      this.readEntries.push({ key: keySpan.value, keySpan, node: members[index + 1] as Literal });
    }
    return this.readEntries;
  }

  /** Of an object, its keys and values by turns. */
  private members(): Literal[] {
    const { text } = this.source;
    const members: Literal[] = [];
    for (let at = startOfNext(text, this.start + 1); at < this.end - 1; ) {
      const end = endOfValue(text, at);
      members.push(literalAt(this.source, at, end, this.isPlain));
      at = startOfNext(text, end);
    }
    return members;
  }
}
