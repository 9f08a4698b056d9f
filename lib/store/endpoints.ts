import { create } from "zustand";
import { countTokens } from "../browser/counter";
import { forgetEndpoint, type SavedEndpoint, savedEndpoints, saveEndpoint } from "../browser/saved-endpoints";
import { fetchConfig, fetchFor, isLent } from "../browser/server";
import { keep, recall } from "../browser/web-storage";
import { cleanBaseUrl, type Endpoint, newEndpoint, originOf } from "../engine/endpoint/endpoint";
import { PROVIDERS, type ProviderId } from "../engine/endpoint/providers";
import type { PageConfig } from "../engine/endpoint/relay-protocol";
import { newId } from "../engine/id";
import type { Misbehaviour } from "../engine/practice/misbehaviour";
import type { ListedPrice } from "../engine/tokens/cost";
import type { Connection } from "../engine/wire/transport";
import { currentBoard } from "./board";
import { toast } from "./view";

export type { SavedEndpoint };

const PRACTICE: SavedEndpoint = { ...newEndpoint("practice"), id: "practice", remember: false };
const PRACTICE_PACE_MS = 18;

type Endpoints = {
  all: SavedEndpoint[];
  selectedId: string;
  config: PageConfig;
  prices: ListedPrice[];
  /** How the practice model's next reply goes wrong. */
  misbehaviour?: Misbehaviour;
};

export const useEndpoints = create<Endpoints>(() => ({
  all: [PRACTICE],
  selectedId: PRACTICE.id,
  config: { mode: "hosted", launch: "", lent: [] },
  prices: [],
}));

const selected = ({ all, selectedId }: Endpoints): SavedEndpoint =>
  all.find(({ id }) => id === selectedId) ?? PRACTICE;
export const useEndpoint = (): SavedEndpoint => useEndpoints(selected);
export const currentEndpoint = (): SavedEndpoint => selected(useEndpoints.getState());
export const useIsLent = (): boolean => useEndpoints((state) => isLent(selected(state), state.config));

export function selectEndpoint(selectedId: string): void {
  for (const lifetime of ["tab", "browser"] as const) keep(lifetime, "selected", selectedId);
  useEndpoints.setState({ selectedId });
}

function keepAndSelect(endpoint: SavedEndpoint): void {
  saveEndpoint(endpoint);
  useEndpoints.setState(({ all }) => ({ all: [...all, endpoint] }));
  selectEndpoint(endpoint.id);
}

/** The id starts with the time, which keeps saved endpoints in the order that they were added. */
export const addEndpoint = (provider: ProviderId, fields: Partial<Endpoint> = {}): void =>
  keepAndSelect({ ...newEndpoint(provider, fields), id: `${Date.now()}${newId()}`, remember: false });

/** A key and headers belong to one origin, and are dropped when it changes. */
export function changeEndpoint(fields: Partial<SavedEndpoint>): void {
  const before = currentEndpoint();
  const hasMoved = fields.baseUrl !== undefined && originOf(fields.baseUrl) !== originOf(before.baseUrl);
  const after = { ...before, ...fields, ...(hasMoved && { key: "", headers: {}, dialect: undefined }) };
  saveEndpoint(after);
  useEndpoints.setState(({ all }) => ({ all: all.map((other) => (other === before ? after : other)) }));
}

export function removeEndpoint(): void {
  const removed = currentEndpoint();
  forgetEndpoint(removed.id);
  useEndpoints.setState(({ all }) => ({ all: all.filter((other) => other !== removed) }));
  selectEndpoint(PRACTICE.id);
  toast(`Removed ${PROVIDERS[removed.provider].name}.`, () => keepAndSelect(removed));
}

function takeMisbehaviour(): Misbehaviour | undefined {
  const { misbehaviour } = useEndpoints.getState();
  useEndpoints.setState({ misbehaviour: undefined });
  return misbehaviour;
}

/** `isWatched`: a person reads this reply as it comes, and may have asked the practice model to misbehave. */
export function connectionTo(endpoint: Endpoint, isWatched = false): Connection {
  if (endpoint.provider !== "practice")
    return { endpoint, fetch: fetchFor(endpoint, useEndpoints.getState().config) };
  const script = currentBoard().practiceReplies;
  const options = { countTokens, script, ...(isWatched && { paceMs: PRACTICE_PACE_MS, takeMisbehaviour }) };
  return {
    endpoint,
    fetch: async (url, init) =>
      (await import("../engine/practice/practice-fetch")).practiceFetch(options)(url, init),
  };
}

/** Also run when another tab changes them, so that a key forgotten there is not written back from here. */
export function readEndpoints(): void {
  const saved = savedEndpoints();
  const practice = saved.find(({ id }) => id === PRACTICE.id) ?? PRACTICE;
  useEndpoints.setState({ all: [practice, ...saved.filter((other) => other !== practice)] });
}

export async function loadEndpoints(): Promise<void> {
  readEndpoints();
  useEndpoints.setState({
    selectedId: recall("tab", "selected") ?? recall("browser", "selected") ?? PRACTICE.id,
    prices: recall("browser", "prices") ?? [],
  });
  const config = await fetchConfig().catch(() => undefined);
  if (!config) return toast("Callboard's server did not answer. Reload once it is running.");
  useEndpoints.setState({ config });
  if (config.problem) toast(config.problem);
  const offer = JSON.stringify([config.launch, config.selected]);
  if (!config.selected || recall("tab", "offer") === offer) return;
  keep("tab", "offer", offer);
  const { provider, baseUrl, api, model } = config.selected;
  const known = useEndpoints
    .getState()
    .all.find((other) => other.provider === provider && cleanBaseUrl(other.baseUrl) === baseUrl);
  if (!known) return addEndpoint(provider, config.selected);
  selectEndpoint(known.id);
  changeEndpoint({ api, model: model || known.model });
}

/** The endpoint as a program outside the page would reach it: the practice model is at this server's /v1. */
export const reachable = (endpoint: Endpoint): Endpoint =>
  endpoint.provider === "practice" ? { ...endpoint, baseUrl: `${location.origin}/v1` } : endpoint;
