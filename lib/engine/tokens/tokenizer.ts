// The vocabulary is over a megabyte, so this module is only ever loaded lazily.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

// Text that spells a special token is just text.
const AS_TEXT = { disallowedSpecial: new Set<string>() };

export const countEach = (texts: string[]): number[] => texts.map((text) => countTokens(text, AS_TEXT));
