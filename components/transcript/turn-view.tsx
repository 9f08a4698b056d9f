import { memo, type ReactNode } from "react";
import type { Turn } from "@/lib/engine/board/format";
import { useRun } from "@/lib/store/run";
import { onDemand } from "../ui/on-demand";
import { LiveTurn } from "./live-turn";
import { ModelTurnView } from "./model-turn";

import { UserTurnView } from "./user-turn";

const RawTurnView = onDemand(() => import("./raw-turn"));

export default memo(function TurnView({ turn }: { turn: Turn }): ReactNode {
  const isLive = useRun((run) => run.request?.turnId === turn.id);
  if (turn.kind === "user") return <UserTurnView turn={turn} />;
  if (turn.kind === "raw") return <RawTurnView turn={turn} />;
  return isLive ? <LiveTurn turn={turn} /> : <ModelTurnView turn={turn} />;
});
