export const FIXED_TIME = "2027-01-01T12:00:00Z";

/**
 * Runs inside QuickJS before the handler. It fixes the clock and the randomness, and gives a
 * function that calls the handler with JSON text in and out. Integers too large for a double
 * travel as BigInt, so that none is rounded.
 */
export const PRELUDE: string = String.raw`(log, seed) => {
  const { parse, stringify } = JSON;
  const MARK = "bigint:" + seed + ":";
  const read = (text) => parse(
    text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[-+.\deE]+/g, (token) =>
      /^-?\d{16,}$/.test(token) && !Number.isSafeInteger(Number(token)) ? '"' + MARK + token + '"' : token),
    (_, value) => (typeof value === "string" && value.startsWith(MARK) ? BigInt(value.slice(MARK.length)) : value),
  );
  const write = (value) =>
    stringify(value, (_, item) => (typeof item === "bigint" ? MARK + item : item))
      ?.replace(new RegExp('"' + MARK + '(-?\\d+)"', "g"), "$1");
  const show = (value) => {
    try {
      return typeof value === "object" && !(value instanceof Error) ? write(value) : String(value);
    } catch {
      return String(value);
    }
  };
  globalThis.console = Object.fromEntries(
    ["log", "info", "warn", "error", "debug"].map((name) => [name, (...values) => log(values.map(show).join(" "))]),
  );

  const NOW = Date.parse("${FIXED_TIME}");
  Date.now = () => NOW;
  globalThis.Date = new Proxy(Date, {
    construct: (target, values, subclass) => Reflect.construct(target, values.length ? values : [NOW], subclass),
    apply: (target) => new target(NOW).toString(),
  });
  Math.random = () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
  globalThis.setTimeout = (callback, _, ...values) => void Promise.resolve().then(() => callback(...values));

  return async (handler, argumentText, stateText) => {
    if (typeof handler !== "function") throw new Error("Define a function: function handler(args, state) { … }");
    const parseText = (text) => (/\d{16}/.test(text) ? read(text) : parse(text));
    const state = parseText(stateText);
    const result = await handler(parseText(argumentText), state);
    // As JSON, since a string would leave QuickJS cut at its first NUL.
    return stringify([typeof result === "string" ? result : (write(result) ?? "null"), write(state)]);
  };
}`;
