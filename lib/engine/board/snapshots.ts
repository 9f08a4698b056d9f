import {
  type Api,
  type Dialect,
  type RequestSettings,
  type Sent,
  snapshotFormats,
  type ToolChoice,
} from "./format";

/** Everything that a request is built from, besides the conversation. */
export type Setup = {
  model: string;
  api: Api;
  server: string;
  toolChoice: ToolChoice;
  /** The source text of each enabled tool. */
  tools: string[];
  system: string;
  settings: RequestSettings;
  dialect: Dialect;
};

/** Stores each text once, so that a board grows with its edits and not with its requests. */
export function storeSetup(known: string[], setup: Setup): { snapshots: string[]; sent: Sent } {
  const indexes = new Map(known.map((text, index) => [text, index]));
  const added: string[] = [];
  const store = (text: string): number => {
    const index = indexes.get(text) ?? known.length + added.push(text) - 1;
    indexes.set(text, index);
    return index;
  };
  const sent = {
    ...setup,
    tools: store(JSON.stringify(setup.tools.map(store))),
    system: store(setup.system),
    settings: store(JSON.stringify(setup.settings)),
    dialect: store(JSON.stringify(setup.dialect)),
  };
  return { snapshots: added.length > 0 ? [...known, ...added] : known, sent };
}

export function restoreSetup(snapshots: string[], sent: Sent): Setup {
  const text = (index: number): string => snapshots[index] ?? "";
  return {
    ...sent,
    tools: snapshotFormats.tools.parse(JSON.parse(text(sent.tools))).map(text),
    system: text(sent.system),
    settings: snapshotFormats.settings.parse(JSON.parse(text(sent.settings))),
    dialect: snapshotFormats.dialect.parse(JSON.parse(text(sent.dialect))),
  };
}
