import { expose } from "comlink";
import { sandboxJobs } from "../engine/sandbox/jobs";

expose(sandboxJobs);
