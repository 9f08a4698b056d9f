import { readJson } from "./json";
import type { Reading, Source } from "./source";

export const readText = async (source: Source): Promise<Reading> => readJson(source);
