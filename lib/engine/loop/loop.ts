import type { Call, ModelTurn } from "../board/format";
import { changeTurn } from "../board/turns";
import { type Answer, answerCall } from "../mocks/answer-call";
import { SLOW_MS } from "../mocks/results";
import { sleep } from "../sleep";
import { ask } from "./ask";
import { checkCalls } from "./check-call";
import type { Activity, Effects } from "./effects";
import { withResult } from "./moves";
import { nextStep, toolFor } from "./next-step";
import { type SendProblem, sendProblem } from "./send-problem";

/**
 * Takes the steps that `nextStep` names until one needs a person, and then simply returns.
 * `advance` may be called again at any time, also while calls are running.
 */
export class Loop {
  /** Why the last request could not be built. */
  problem?: SendProblem;
  private readonly running = new Set<string>();
  private request: Activity["request"];
  private isOccupied = false;
  private mayStep = false;
  private handlers: Promise<unknown> = Promise.resolve();

  constructor(private readonly effects: Effects) {}

  /** In step mode, lets one request through. */
  step(): Promise<void> {
    this.mayStep = true;
    return this.advance();
  }

  async advance(): Promise<void> {
    const { effects } = this;
    while (!effects.signal.aborted && !this.isOccupied) {
      const board = effects.read();
      const step = nextStep(board, this.running);
      if (step.kind === "wait") return;
      if (step.kind === "resolve") {
        await Promise.all(
          step.calls.map((call) => this.deliver(step.turn, call, () => this.mock(step.turn, call))),
        );
        return;
      }
      if (step.kind === "ask") {
        this.problem = sendProblem(board, effects.connection().endpoint);
        const isPaused = board.stepMode && !this.mayStep;
        this.mayStep = false;
        if (this.problem || isPaused) return;
      }
      this.isOccupied = true;
      try {
        await (step.kind === "ask" ? ask(effects, (request) => this.report(request)) : this.check(step.turn));
      } finally {
        this.isOccupied = false;
      }
    }
  }

  /** A person's answer. */
  answer(turn: ModelTurn, call: Call, answer: Answer): Promise<void> {
    return this.deliver(turn, call, async () => answer);
  }

  private mock(turn: ModelTurn, call: Call): Promise<Answer | undefined> {
    // The user may have moved to another branch, whose state is not this call's.
    const board = { ...this.effects.read(), head: turn.id };
    return answerCall(board, call, toolFor(board.tools, call.name), this.effects.sandbox);
  }

  /** Answers are worked out one at a time, so that handlers see each other's state. Only delays overlap. */
  private async deliver(turn: ModelTurn, call: Call, find: () => Promise<Answer | undefined>): Promise<void> {
    const { effects } = this;
    this.running.add(call.id);
    this.report(this.request);
    const delivered = this.handlers.then(async () => {
      const answer = effects.signal.aborted ? undefined : await find();
      // The result and its state are stored together before any delay, so a reload never runs a handler twice.
      if (answer) effects.update((board) => withResult(board, turn.id, call.id, answer));
      return answer;
    });
    this.handlers = delivered;
    const didRun = ["hand", "fixture", "handler"].includes((await delivered)?.result.source ?? "");
    if (didRun && toolFor(effects.read().tools, call.name)?.fault === "slow")
      await sleep(SLOW_MS, effects.signal);
    this.running.delete(call.id);
    this.report(this.request);
    await this.advance();
  }

  /** Gives each call its verdict, and runs nothing. */
  async check(turn: ModelTurn): Promise<void> {
    const verdicts = await checkCalls(this.effects.read(), turn, this.effects.sandbox);
    this.effects.update((board) =>
      changeTurn(board, turn.id, ({ calls }) => ({
        calls: calls.map((call, index) => ({ ...call, verdict: call.verdict ?? verdicts[index] })),
      })),
    );
  }

  private report(request: Activity["request"]): void {
    this.request = request;
    this.effects.onActivity?.({ request, running: new Set(this.running) });
  }
}
