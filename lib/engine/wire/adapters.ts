import type { Api } from "../board/format";
import type { Setup } from "../board/snapshots";
import type { JsonObject } from "../json/value";
import type { Definition } from "../tools/definition";
import { ChatFold } from "./chat-reply";
import { chatRequest } from "./chat-request";
import type { History } from "./history";
import type { Fold } from "./reply";
import { ResponsesFold } from "./responses-reply";
import { responsesRequest } from "./responses-request";

/** An API: how to build a request from the conversation, and how to fold its reply into a turn. */
export type Adapter = {
  label: string;
  path: string;
  buildRequest(setup: Setup, history: History, tools: Definition[]): JsonObject;
  createFold(): Fold;
};

export const ADAPTERS: Record<Api, Adapter> = {
  chat: {
    label: "Chat Completions",
    path: "/chat/completions",
    buildRequest: chatRequest,
    createFold: () => new ChatFold(),
  },
  responses: {
    label: "Responses",
    path: "/responses",
    buildRequest: responsesRequest,
    createFold: () => new ResponsesFold(),
  },
};
