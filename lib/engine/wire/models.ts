import type { Failure } from "../board/format";
import { redact, secretsOf } from "../endpoint/redact";
import { tryParseJson } from "../json/parse";
import { asArray, asObject, asText, type JsonObject } from "../json/value";
import { fail, type Outcome, ok } from "../outcome";
import { presentable, serverFailure } from "./failure";
import { readBody } from "./read-body";
import type { Connection } from "./transport";

/** US dollars a token, as the server's model list gives them. */
export type Price = { input: number; output: number; cached?: number };
export type ListedModel = { id: string; price?: Price };

export async function listModels(
  connection: Connection,
  signal: AbortSignal,
): Promise<Outcome<ListedModel[], Failure>> {
  let text = "";
  const onText = (piece: string): boolean => {
    text += piece;
    return true;
  };
  const failure = await readBody(connection, "/models", undefined, { signal, onText });
  const list = failure ? fail(failure) : readList(text);
  const secrets = secretsOf(connection.endpoint);
  return list.ok ? redact(list, secrets) : fail(presentable(list.error, secrets));
}

function readList(text: string): Outcome<ListedModel[], Failure> {
  const body = tryParseJson(text);
  const { data = body, error } = asObject(body);
  if (error) return fail(serverFailure(error));
  if (!Array.isArray(data) && data !== null)
    return fail({ kind: "not_an_api", message: "This address did not answer with a model list." });
  const models = asArray(data)
    .map(asObject)
    .map((model) => ({ id: asText(model.id), price: priceOf(asObject(model.pricing)) }));
  const distinct = new Map(models.filter((model) => model.id).map((model) => [model.id, model]));
  return ok([...distinct.values()].sort((a, b) => a.id.localeCompare(b.id)));
}

/** OpenRouter's form. It gives -1 where the price varies. */
function priceOf(pricing: JsonObject): Price | undefined {
  const [input = -1, output = -1, cached = -1] = [
    pricing.prompt,
    pricing.completion,
    pricing.input_cache_read,
  ].map((value) => Number.parseFloat(asText(value)));
  return input >= 0 && output >= 0 ? { input, output, cached: cached >= 0 ? cached : undefined } : undefined;
}
