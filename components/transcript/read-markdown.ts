import { Lexer, type Token } from "marked";

const MAX_INLINE_LENGTH = 20_000;
const MAX_INLINE_MARKS = 400;
const DEEPLY_NESTED = /^(?: {0,3}(?:>|[*+-] |\d+[.)] )){20}|^[ \t]{80}[ \t]*[*+\d-]/m;

/** Markdown's rules take quadratic time on long runs of marks. Nobody reads those as prose, so they stay as they are. */
class BoundedLexer extends Lexer {
  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    const isBounded =
      source.length <= MAX_INLINE_LENGTH &&
      source.split(/[*_~`<[\]]/, MAX_INLINE_MARKS + 1).length <= MAX_INLINE_MARKS;
    if (isBounded) return super.inlineTokens(source, tokens);
    tokens.push({ type: "text", raw: source, text: source });
    return tokens;
  }
}

export const readMarkdown = (source: string): Token[] =>
  DEEPLY_NESTED.test(source)
    ? [{ type: "paragraph", raw: source, tokens: [{ type: "text", raw: source }] }]
    : new BoundedLexer().lex(source);
