import { type MessagePort, parentPort } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import { sandboxJobs } from "../engine/sandbox/jobs";

expose(sandboxJobs, nodeEndpoint(parentPort as MessagePort));
