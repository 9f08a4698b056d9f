// Completion and hover for a tool's definition. Monaco reads only draft-07.
const schema = { $ref: "#/definitions/schema" };
const typeName = { enum: ["string", "number", "integer", "boolean", "object", "array", "null"] };

const about = (type: string, description: string, more: object = {}): object => ({
  type,
  description,
  ...more,
});
const schemas = (description: string): object => about("array", description, { items: schema });
const namedSchemas = (description: string): object =>
  about("object", description, {
    additionalProperties: schema,
    defaultSnippets: [{ label: "a property", body: { $1: { type: "string", description: "$2" } } }],
  });

const keywords = {
  type: {
    description: 'The kind of value. A list allows several, as in ["string", "null"].',
    anyOf: [typeName, { type: "array", items: typeName }],
  },
  description: about(
    "string",
    "What this value means. The model reads it: give the unit, the format and an example.",
  ),
  properties: namedSchemas("The object's fields, each with a schema of its own."),
  required: about("array", "The fields that must be present. Strict mode wants every field here.", {
    items: { type: "string" },
  }),
  additionalProperties: {
    description: "false forbids any field that is not listed. Strict mode needs that.",
    anyOf: [{ type: "boolean" }, schema],
  },
  items: { description: "The schema of each item of an array.", allOf: [schema] },
  enum: about("array", "The only values allowed. The surest way to keep a model from inventing one."),
  const: { description: "The one value allowed." },
  default: { description: "What your code assumes when the field is absent. Nothing fills it in for you." },
  examples: about("array", "Sample values. Many models never see them: put one in the description."),
  format: about("string", "A well-known kind of string.", {
    examples: ["date-time", "date", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uuid", "uri"],
  }),
  pattern: about(
    "string",
    "A regular expression that the string must contain a match for. Anchor it with ^ and $.",
  ),
  minLength: about("integer", "The fewest characters."),
  maxLength: about("integer", "The most characters."),
  minimum: about("number", "The smallest value allowed."),
  maximum: about("number", "The largest value allowed."),
  exclusiveMinimum: about("number", "The value must be above this."),
  exclusiveMaximum: about("number", "The value must be below this."),
  multipleOf: about("number", "The value must be a multiple of this."),
  minItems: about("integer", "The fewest items."),
  maxItems: about("integer", "The most items."),
  uniqueItems: about("boolean", "No item may appear twice."),
  anyOf: schemas("The value must match at least one of these. The most widely supported union."),
  oneOf: schemas("The value must match exactly one of these. Strict modes refuse it: prefer anyOf."),
  allOf: schemas("The value must match all of these."),
  $defs: namedSchemas("Schemas to reuse through $ref."),
  $ref: about("string", "Another schema in this tool, such as #/$defs/address."),
};

const functionFields = {
  name: about("string", "What the model calls. Letters, digits, _ and -, at most 64, work everywhere."),
  description: about(
    "string",
    "What the tool does and when to use it. The model chooses a tool by this text.",
  ),
  parameters: {
    description: "The JSON Schema of the arguments. Its type is object.",
    allOf: [schema],
    defaultSnippets: [
      {
        label: "an object",
        body: { type: "object", properties: {}, required: [], additionalProperties: false },
      },
    ],
  },
  strict: about(
    "boolean",
    "Asks the server to enforce the schema, which must then keep to that server's subset.",
  ),
};

export const TOOL_SCHEMA: object = {
  type: "object",
  definitions: { schema: { type: "object", properties: keywords } },
  properties: {
    ...functionFields,
    type: { description: "Only in the wrapped form.", const: "function" },
    function: about("object", "The wrapped form, as Chat Completions sends it.", {
      properties: functionFields,
    }),
  },
};
