import { asNumber, isObject, type Json, type JsonObject } from "../../json/value";
import { pythonLiteral as literal, quote } from "./literal";
import { namespace, snakeCase } from "./names";
import type { Field, Model, Shape } from "./shapes";

export const PYTHON_KEYWORDS = `and as assert async await break class continue def del elif else except finally for
  from global if import in is lambda nonlocal not or pass raise return try while with yield`;

/** A field would hide a type of the same name from the fields after it, or a method of BaseModel. */
const NOT_FOR_FIELDS = new Set(
  `${PYTHON_KEYWORDS} bool dict float int list str construct copy from_orm json parse_file parse_obj parse_raw
  schema schema_json update_forward_refs validate mro register`.split(/\s+/),
);

/** The classes for one tool's arguments. */
export function pydanticModels(models: Model[]): string[] {
  const defined = new Set<Model>();
  return models.map((model) => {
    const claim = namespace("");
    const lines = model.fields.map((field) => fieldLine(field, claim(fieldName(field.key)), model, defined));
    defined.add(model);
    const note = model.unread.size > 0 ? [`# Not checked here: ${[...model.unread].join(", ")}.`] : [];
    const extra = model.extra === "ignore" ? "" : `, extra="${model.extra}"`;
    const body = [...note, ...(lines.length > 0 ? lines : ["pass"])];
    return [`class ${model.name}(Arguments${extra}):`, ...body].join("\n    ");
  });
}

function fieldName(key: string): string {
  const name = /^[a-z]\w*$/.test(key) ? key : snakeCase(key, "field");
  if (/^model_(co|dump|extra|fields|json|param|post|rebuild|validate)/.test(name)) return `field_${name}`;
  return NOT_FOR_FIELDS.has(name) ? `${name}_` : name;
}

function fieldLine(field: Field, name: string, owner: Model, defined: Set<Model>): string {
  let isForward = false;
  const typeOf = (shape: Shape): string => {
    switch (shape.kind) {
      case "any":
        return "Any";
      case "null":
        return "None";
      case "boolean":
        return "bool";
      case "string":
        return constrained("str", shape.schema, owner);
      case "integer":
        return constrained("int", shape.schema, owner);
      case "number":
        return constrained("float", shape.schema, owner);
      case "literal":
        return `Literal[${shape.values.map((value) => literal(value)).join(", ")}]`;
      case "array":
        return constrained(`list[${typeOf(shape.item)}]`, shape.schema, owner);
      case "map":
        return `dict[str, ${typeOf(shape.value)}]`;
      case "union":
        return [...new Set(shape.options.map(typeOf))].join(" | ");
      case "model":
        isForward ||= !defined.has(shape.model);
        return shape.model.name;
    }
  };
  const given = isObject(field.default) || Array.isArray(field.default) ? undefined : field.default;
  const fallback = field.required ? undefined : literal(given);
  const mayBeNone = fallback === "None" && field.shape.kind !== "any";
  const options = field.shape.kind === "union" ? field.shape.options : [field.shape];
  const type = typeOf(
    mayBeNone ? { kind: "union", options: [...options, { kind: "null", schema: {} }] } : field.shape,
  );
  const alias = `alias=${quote(field.key)}`;
  const value = name === field.key ? fallback : `Field(${fallback ? `default=${fallback}, ` : ""}${alias})`;
  return `${name}: ${isForward ? quote(type) : type}${value ? ` = ${value}` : ""}`;
}

const BOUNDS = {
  minimum: "ge",
  exclusiveMinimum: "gt",
  maximum: "le",
  exclusiveMaximum: "lt",
  multipleOf: "multiple_of",
};
const CONSTRAINTS: Record<string, Record<string, string>> = {
  str: { minLength: "min_length", maxLength: "max_length", pattern: "pattern" },
  int: BOUNDS,
  float: BOUNDS,
  list: { minItems: "min_length", maxItems: "max_length" },
};

function constrained(type: string, schema: JsonObject, owner: Model): string {
  const options = Object.entries(CONSTRAINTS[type.replace(/\[.*/, "")] ?? {}).flatMap(([keyword, option]) => {
    const value = schema[keyword];
    if (value === undefined) return [];
    if (pydanticTakes(type, option, value)) return `${option}=${literal(value)}`;
    owner.unread.add(keyword);
    return [];
  });
  return options.length > 0 ? `Annotated[${type}, Field(${options.join(", ")})]` : type;
}

/** Any other value would stop the program as it is imported. */
function pydanticTakes(type: string, option: string, value: Json): boolean {
  if (option === "pattern") return typeof value === "string" && isPythonPattern(value);
  const number = asNumber(value) ?? Number.NaN;
  if (option.endsWith("length")) return Number.isSafeInteger(number) && number >= 0;
  if (option === "multiple_of" && number <= 0) return false;
  return type === "int" ? Number.isFinite(number) && /^-?\d+$/.test(String(value)) : Number.isFinite(number);
}

/** Whether Python's `re` reads the pattern as JavaScript does. */
function isPythonPattern(pattern: string): boolean {
  const plain = pattern.replace(
    /\\([^a-zA-Z\d])/g,
    (_, char: string) => `\\u{${char.charCodeAt(0).toString(16)}}`,
  );
  const bare = pattern.replace(/\\([^a-zA-Z\d]|[dDsSwWbBnrtfv]|x[\da-fA-F]{2}|u[\da-fA-F]{4})/g, "_");
  if (/\\|\(\?[^:=!]|\[\^?\]|\d{10}[,}]/.test(bare)) return false;
  try {
    return Boolean(new RegExp(plain, "u"));
  } catch {
    return false;
  }
}
