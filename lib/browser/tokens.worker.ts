import { expose } from "comlink";
import { countEach } from "../engine/tokens/tokenizer";

const jobs = { ready: (): void => {}, countEach };
export type TokenJobs = typeof jobs;

expose(jobs);
