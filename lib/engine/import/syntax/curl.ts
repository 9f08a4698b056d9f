import {
  type Command,
  forEachChild,
  type HereDoc,
  parse,
  type SyntaxNode,
  type Word,
  type WordPart,
} from "unbash";
import { isCredentialName, withoutUrlCredentials } from "../credentials";
import { Unreadable } from "../literal";
import { readJson } from "./json";
import { fromPieces, type Reading, replaceIn, type Source, sliceOf, spanIn } from "./source";

const BODY_OPTION = /^(?:--(?:data(?:-raw|-binary|-ascii)?|json)(?:=|$)|-[sSfLkvigN]*d)/;
const LOGIN_OPTION = /^(?:-u|-b|--user$|--cookie$|--oauth2-bearer$)/;

type Piece = { text: string; from: number };

/** The JSON body of each curl command. Its URL and headers are never read into the result. */
export function readCurl(written: Source): Reading {
  // A prompt's dollar sign, spaces after a continuation, and the continuations of cmd and PowerShell.
  const source = replaceIn(written, /^[$%>] (?=curl)|(?<=\s)[\\^`][ \t]*$/gm, (match) =>
    /^[$%>]/.test(match) ? "" : "\\",
  );
  const script = parse(source.text);
  const [error] = script.errors ?? [];
  if (error) {
    const message = /unterminated/i.test(error.message)
      ? "A quote or bracket opens here and never closes. Inside single quotes, write an apostrophe as '\\''."
      : "This is not a valid shell command. Inside single quotes, write an apostrophe as '\\''.";
    throw new Unreadable(spanIn(source, error.pos, error.pos + 1), message);
  }
  const commands = commandsIn(script);
  const curls = commands.filter((command) => /(?:^|\/)curl(?:\.exe)?$/.test(command.name?.value ?? ""));
  const bodies = curls.flatMap((curl) => bodyOf(curl, commands[commands.indexOf(curl) - 1], source) ?? []);
  const [first] = curls;
  if (first && bodies.length === 0)
    throw new Unreadable(
      spanIn(source, first.pos, first.pos + 4),
      "This curl command has no body (-d, --data or --json).",
    );
  return {
    syntax: "curl command",
    documents: bodies.flatMap((body) => readJson(body).documents),
    notes: curls.some(hasCredentials) ? ["The key in the curl command was discarded."] : [],
  };
}

function commandsIn(node: SyntaxNode, commands: Command[] = []): Command[] {
  if (node.type === "Command") commands.push(node);
  forEachChild(node, (inner) => void commandsIn(inner, commands));
  return commands;
}

const wordsOf = (command: Command): Word[] => command.args.filter((word) => word.type === "Word");

const hasCredentials = (curl: Command): boolean =>
  wordsOf(curl).some(
    ({ value }) =>
      LOGIN_OPTION.test(value) ||
      isCredentialName(/^(?:-H)?([\w-]+):/.exec(value)?.[1] ?? "") ||
      (/^https?:/.test(value) && withoutUrlCredentials(value) !== value),
  );

function bodyOf(curl: Command, previous: Command | undefined, source: Source): Source | undefined {
  const words = wordsOf(curl);
  const at = words.findIndex((word) => BODY_OPTION.test(word.value));
  const option = BODY_OPTION.exec(words[at]?.value ?? "");
  const isAttached = option?.[0] !== option?.input;
  const word = words[isAttached ? at : at + 1];
  if (!option || !word) return undefined;
  const body = sliceOf(fromPieces(source, piecesOf(word, source)), isAttached ? option[0].length : 0);
  if (!body.text.startsWith("@")) return body;
  const isPiped = body.text === "@-" || body.text === "@/dev/stdin";
  const piped = isPiped && (inputOf(curl, source) ?? (previous && outputOf(previous, source)));
  if (piped) return fromPieces(source, piped);
  throw new Unreadable(spanIn(source, word.pos, word.end), "The body is in another file. Import that file.");
}

function inputOf(command: Command, source: Source): Piece[] | undefined {
  const input = command.redirects.findLast(({ type }) => type === "HereDoc" || type === "HereString");
  if (input?.type === "HereDoc") return hereDocPieces(input, source);
  return input?.target && piecesOf(input.target, source);
}

/** What `cat` or `echo` would print. */
function outputOf(command: Command, source: Source): Piece[] | undefined {
  const last = wordsOf(command).at(-1);
  if (command.name?.value === "cat" && !last) return inputOf(command, source);
  return command.name?.value === "echo" && last ? piecesOf(last, source) : undefined;
}

function hereDocPieces({ body, delimiter }: HereDoc, source: Source): Piece[] {
  if (delimiter?.quoted) return [{ text: body.text, from: body.pos }];
  for (const part of body.parts ?? []) if (part.type !== "Literal") refuseExpansion(part, source);
  return decoded(body.text.replace(/\\([$`\\])|\\\n/g, "$1"), body);
}

function piecesOf(part: Word | WordPart, source: Source): Piece[] {
  if (part.type === "SingleQuoted") return [{ text: part.value, from: part.pos + 1 }];
  if (part.type === "AnsiCQuoted")
    return decoded(part.value, { text: part.text.slice(2), pos: part.pos + 2 });
  if (part.type === "Literal" || part.type === "Glob") return decoded(part.value, part);
  if (part.type === "Word" || part.type === "DoubleQuoted")
    return (
      part.parts?.flatMap((inner) => piecesOf(inner, source)) ??
      decoded("value" in part ? part.value : "", part)
    );
  const [command, other] = part.type === "CommandExpansion" ? commandsIn(part) : [];
  return (command && !other && outputOf(command, source)) || refuseExpansion(part, source);
}

function refuseExpansion(part: WordPart, source: Source): never {
  const name = /^\$\{?(\w{1,60})/.exec(part.text)?.[1];
  throw new Unreadable(
    spanIn(source, part.pos, part.end),
    `The shell would replace ${name ? `$${name}` : "this"} when the command is run. Write its value, or put the body in single quotes.`,
  );
}

/** Lines a decoded text up with its written form, starting a new piece after each escape. */
function decoded(value: string, { text, pos }: { text: string; pos: number }): Piece[] {
  const pieces: Piece[] = [];
  let [read, written] = [0, 0];
  for (const { 0: escaped, index } of text.matchAll(/\\(?:u[\da-f]{4}|x[\da-f]{2}|.)/gis)) {
    const at = read + index - written;
    const isKept = escaped !== "\\\\" && value.startsWith(escaped, at);
    if (isKept) continue;
    const end = escaped === "\\\n" ? at : at + 1;
    pieces.push({ text: value.slice(read, end), from: pos + written });
    [read, written] = [end, index + escaped.length];
  }
  return [...pieces, { text: value.slice(read), from: pos + written }];
}
