import { X } from "lucide-react";
import type { ReactNode } from "react";
import { download, downloadBoard, fileNameOf, useBoards } from "@/lib/store/boards";
import { useSaving } from "@/lib/store/saving";
import { IconButton, LinkButton } from "../ui/button";
import { Note } from "../ui/note";

/** Trouble with storage. It stays in view, since work depends on it. */
export function Banners(): ReactNode {
  const problem = useSaving((saving) => saving.problem);
  const held = useSaving((saving) => saving.held);
  const unreadable = useBoards((boards) => boards.unreadable);
  return (
    <>
      {problem && (
        <Note tone="bad" role="alert" className="rounded-none border-b">
          <p>
            <strong className="font-semibold">This board is not being saved.</strong> {problem}{" "}
            <LinkButton onClick={() => downloadBoard()}>Save it as a file</LinkButton>
          </p>
        </Note>
      )}
      {held.length > 0 && (
        <Note tone="bad" role="alert" className="rounded-none border-b">
          Not saved, and gone when this tab closes: {held.join(", ")}. Open each from the list of boards to
          save it.
        </Note>
      )}
      {unreadable && (
        <Note tone="warn" role="alert" className="rounded-none border-b">
          <div className="flex justify-between gap-2">
            <p>
              <strong className="font-semibold">{unreadable.name} cannot be opened.</strong>{" "}
              {unreadable.reason} It is kept as it is.{" "}
              <LinkButton
                onClick={() => download(`${fileNameOf(unreadable.name)}.callboard.json`, unreadable.text)}
              >
                Download it
              </LinkButton>
            </p>
            <IconButton
              icon={X}
              label="Dismiss"
              className="-my-0.5"
              onClick={() => useBoards.setState({ unreadable: undefined })}
            />
          </div>
        </Note>
      )}
    </>
  );
}
