import { findingsIn } from "../lint-tools";

export const object = (properties, more = {}) => ({ type: "object", properties, ...more });
export const closed = (properties, more = {}) =>
  object(properties, { required: Object.keys(properties), additionalProperties: false, ...more });

export const toolOf = (parameters, more = {}) =>
  JSON.stringify({ name: "act", description: "Does one thing.", parameters, ...more }, null, 2);

export const findingsOf = (source, target) => findingsIn([source], 0, target);
