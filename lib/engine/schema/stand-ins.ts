// The validator compares doubles, in which a 20-digit id equals its neighbour.
import { ExactNumber, isObject, type Json } from "../json/value";
import { fail, type Outcome, ok } from "../outcome";
import { clip } from "../words";
import { divisorsIn } from "./divisors";

type Written = number | ExactNumber;

const HUGE = 2 ** 53;
const MAX_DIGITS = 1000;

const isAwkward = (number: Written): boolean => number instanceof ExactNumber || Math.abs(number) >= HUGE;

function mapNumbers(json: Json, map: (number: Written) => Json): Json {
  if (typeof json === "number" || json instanceof ExactNumber) return map(json);
  if (Array.isArray(json)) return json.map((item) => mapNumbers(item, map));
  if (!isObject(json)) return json;
  return Object.fromEntries(Object.entries(json).map(([name, item = null]) => [name, mapNumbers(item, map)]));
}

function numbersIn(json: Json): Written[] {
  const numbers: Written[] = [];
  mapNumbers(json, (number) => numbers.push(number));
  return numbers;
}

function wholeOf(number: Written): bigint | undefined {
  const [mantissa = "", exponent = 0] = String(number).split(/e/i);
  const [integer = "", fraction = ""] = mantissa.split(".");
  const length = integer.length + Number(exponent);
  const digits = integer + fraction;
  if (length > MAX_DIGITS || /[1-9]/.test(digits.slice(Math.max(0, length)))) return undefined;
  return BigInt(digits.padEnd(length, "0").slice(0, length));
}

/**
 * Copies that hold only doubles, and that get the verdict which the exact numbers would. Huge whole numbers give
 * way to others in the same order. Rounding keeps the order of the rest, unless it makes two of them one.
 */
export function withStandIns(schema: Json, value: Json): Outcome<[schema: Json, value: Json]> {
  const given = numbersIn(value);
  const all = given.length > 0 ? given.concat(numbersIn(schema)) : [];
  const undecided = (number: Written) =>
    fail(`${clip(String(number), 40)} has too many digits to check exactly.`);

  for (const { divisor, reach } of divisorsIn(schema, value)) {
    const divided = numbersIn(reach);
    const awkward = divided.length > 0 ? divided.concat(numbersIn(divisor)).find(isAwkward) : undefined;
    if (awkward !== undefined) return undecided(awkward);
  }

  const wholes = new Map<string, bigint>();
  const rounded = new Map<number, Written>();
  for (const number of all) {
    const whole = isAwkward(number) ? wholeOf(number) : undefined;
    if (whole !== undefined) {
      wholes.set(String(number), whole);
      continue;
    }
    const double = Number(number);
    const other = rounded.get(double) ?? number;
    const seemsWhole = isAwkward(number) && !(double % 1);
    if (seemsWhole || String(other) !== String(number)) return undecided(isAwkward(number) ? number : other);
    rounded.set(double, number);
  }

  const sizeOf = (whole: bigint): bigint => (whole < 0 ? -whole : whole);
  const sizes = [...new Set([...wholes.values()].map(sizeOf))].sort((a, b) => (a < b ? -1 : 1));
  const standIns = new Map(sizes.map((size, rank) => [size, HUGE + 2 * rank]));
  const standIn = (number: Written): number => {
    const whole = wholes.get(String(number));
    return whole === undefined
      ? Number(number)
      : Math.sign(Number(whole)) * Number(standIns.get(sizeOf(whole)));
  };
  return ok([mapNumbers(schema, standIn), mapNumbers(value, standIn)]);
}
