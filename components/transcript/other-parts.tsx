import type { ReactNode } from "react";
import { asArray, asObject, asText } from "@/lib/engine/json/value";
import { storedJson } from "@/lib/engine/wire/history";
import { Badge } from "../ui/note";

/** Names the parts of an imported message that are not text. */
export function OtherParts({ parts }: { parts: string | undefined }): ReactNode {
  const types = asArray(storedJson(parts)).map((part) => asText(asObject(part).type));
  const others = types.filter((type) => type !== "text");
  return (
    others.length > 0 && (
      <Badge title="Kept and sent on, but not shown or counted">with {others.join(", ")}</Badge>
    )
  );
}
