import { memo, type ReactNode } from "react";
import type { ModelTurn } from "@/lib/engine/board/format";
import { setView } from "@/lib/store/view";
import { Select } from "../ui/fields";

type Props = { turns: ModelTurn[]; chosen: ModelTurn | undefined; withNext?: boolean };

export const RequestPicker = memo(function RequestPicker({ turns, chosen, withNext }: Props): ReactNode {
  return (
    <Select
      aria-label="Which request"
      value={chosen?.id ?? ""}
      onChange={({ target }) => setView({ inspected: target.value || undefined })}
    >
      {turns.map(({ id }, index) => (
        <option key={id} value={id}>
          Request {index + 1}
        </option>
      ))}
      {withNext && <option value="">Next request</option>}
    </Select>
  );
});
