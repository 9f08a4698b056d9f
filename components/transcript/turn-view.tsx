import { memo, type ReactNode } from "react";
import type { Turn } from "@/lib/engine/board/format";
import { onDemand } from "../ui/on-demand";
import { ModelTurnView } from "./model-turn";
import { UserTurnView } from "./user-turn";

const RawTurnView = onDemand(() => import("./raw-turn"));

export default memo(function TurnView({ turn }: { turn: Turn }): ReactNode {
  if (turn.kind === "user") return <UserTurnView turn={turn} />;
  if (turn.kind === "raw") return <RawTurnView turn={turn} />;
  return <ModelTurnView turn={turn} />;
});
