// biome-ignore-all lint/suspicious/noArrayIndexKey: a piece of Markdown is known only by its place
// Tokens become React elements and never HTML, so a model's text cannot become markup or fetch an image.
import type { MarkedToken, Token } from "marked";
import { Fragment, memo, type ReactNode, useRef } from "react";
import { readMarkdown } from "./read-markdown";

const MAX_CELLS = 3000;

type Settled = { source: string; blocks: ReactNode[] };

/** While a text grows, only its last block is read and drawn again. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  const settled = useRef<Settled>({ source: "", blocks: [] });
  const source = text.replaceAll("\r", "");
  if (!source.startsWith(settled.current.source)) settled.current = { source: "", blocks: [] };
  let rest = source.slice(settled.current.source.length);
  let tokens = readMarkdown(rest);
  // A link's definition changes the blocks that refer to it, wherever they are, so none of them settles.
  const definesLinks = tokens.some(({ type }) => type === "def");
  if (definesLinks && rest !== source) {
    settled.current = { source: "", blocks: [] };
    rest = source;
    tokens = readMarkdown(rest);
  }
  // The block before the last can still change: a list goes on after a blank line.
  const open = tokens.splice(Math.max(0, tokens.findLastIndex(({ type }) => type !== "space") - 2));
  const raw = tokens.map((token) => token.raw).join("");
  const block = (token: Token, index: number): ReactNode => <Fragment key={index}>{render(token)}</Fragment>;
  if (rest.startsWith(raw) && !definesLinks) {
    settled.current.source += raw;
    for (const token of tokens) settled.current.blocks.push(block(token, settled.current.blocks.length));
  } else open.unshift(...tokens);
  const { blocks } = settled.current;
  return [...blocks, ...open.map((token, index) => block(token, blocks.length + index))];
});

const inner = (tokens: Token[] = []): ReactNode =>
  tokens.map((token, index) => <Fragment key={index}>{render(token)}</Fragment>);

function render(given: Token): ReactNode {
  const token = given as MarkedToken;
  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "paragraph":
      return <p>{inner(token.tokens)}</p>;
    case "heading":
      return <p className="font-semibold">{inner(token.tokens)}</p>;
    case "text":
      return token.tokens ? inner(token.tokens) : token.raw;
    case "escape":
      return token.text;
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return <token.type>{inner(token.tokens)}</token.type>;
    case "br":
    case "hr":
      return <token.type />;
    case "codespan":
      return <code>{token.text}</code>;
    case "code":
      return <pre>{token.text}</pre>;
    case "link":
      return /^https?:\/\//i.test(token.href) ? (
        <a href={token.href} title={token.href} target="_blank" rel="noreferrer">
          {inner(token.tokens)}
        </a>
      ) : (
        token.raw
      );
    case "list": {
      const items = token.items.map((item, index) => <li key={index}>{inner(item.tokens)}</li>);
      return token.ordered ? <ol start={token.start || undefined}>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      if (token.header.length * token.rows.length > MAX_CELLS) return <pre>{token.raw}</pre>;
      return (
        <table>
          <tbody>
            {[token.header, ...token.rows].map((row, line) => (
              <tr key={line}>
                {row.map((cell, index) =>
                  line === 0 ? (
                    <th key={index}>{inner(cell.tokens)}</th>
                  ) : (
                    <td key={index}>{inner(cell.tokens)}</td>
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      );
    default:
      return "block" in token && token.block ? <p>{token.raw}</p> : token.raw;
  }
}
