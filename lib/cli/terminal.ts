/** Input or arguments that cannot be used: exit status 2, with a message and no stack trace. */
export class UsageError extends Error {}

/** Control characters as visible escapes, so that no text from a file or a model can drive the terminal. */
const inert = (text: string): string =>
  text
    .replaceAll("\r\n", "\n")
    .replace(/[^\P{Cc}\n\t]/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Results go to standard output. */
export function print(text: string): void {
  process.stdout.write(`${inert(text)}\n`);
}

/** Progress and errors go to standard error. */
export function report(text: string): void {
  process.stderr.write(`${inert(text)}\n`);
}
