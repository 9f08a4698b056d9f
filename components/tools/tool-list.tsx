import { useVirtualizer } from "@tanstack/react-virtual";
import { Plus } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { formatCount } from "@/lib/engine/words";
import { useBoard } from "@/lib/store/board";
import { useFindings, useTarget } from "@/lib/store/findings";
import { addTool, enableTools, useOpenTool } from "@/lib/store/tools";
import { openDialog } from "@/lib/store/view";
import { Button, LinkButton } from "../ui/button";
import { Check, Input } from "../ui/fields";
import { ROW_HEIGHT, ToolRow } from "./tool-row";

/** A list this long gets the controls for working on many tools at once. */
const MANY = 6;

export function ToolList(): ReactNode {
  const tools = useBoard((board) => board.tools);
  const openId = useOpenTool()?.id;
  const target = useTarget();
  const tallies = useFindings((findings) => findings.tallies);
  const [search, setSearch] = useState("");
  const [onlyFailing, setOnlyFailing] = useState(false);
  const hasMany = tools.length >= MANY;
  const fails = (id: string): boolean => Boolean(tallies.get(id)?.[target].errors);
  const failing = tools.filter(({ id }) => fails(id));
  const words = search.trim().toLowerCase();
  const shown = tools.filter(
    ({ id, source }) =>
      (!(hasMany && onlyFailing) || fails(id)) && (!words || source.toLowerCase().includes(words)),
  );

  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
    paddingStart: 4,
    paddingEnd: 4,
  });
  const openIndex = shown.findIndex(({ id }) => id === openId);
  useEffect(() => {
    if (openIndex >= 0) rows.scrollToIndex(openIndex);
  }, [openIndex, rows]);

  return (
    <div className="shrink-0">
      <div className="flex h-10 items-center gap-2 border-b pr-2 pl-3.5">
        <h2 className="mr-auto font-medium">Tools</h2>
        <Input
          type="search"
          aria-label="Search tools"
          placeholder="Search"
          className="max-w-40 border-line!"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <Button
          look="quiet"
          icon={Plus}
          onClick={() => {
            setSearch("");
            setOnlyFailing(false);
            addTool();
          }}
        >
          Add tool
        </Button>
      </div>
      {hasMany && (
        <div className="flex flex-wrap items-center gap-x-3 border-b px-3.5 py-0.5 text-xs">
          <Check
            label={`Failing only (${formatCount(failing.length)})`}
            checked={onlyFailing}
            onChange={setOnlyFailing}
          />
          {failing.length > 0 && (
            <LinkButton onClick={() => openDialog({ kind: "fix", tools: failing })}>Fix them</LinkButton>
          )}
          <span className="ml-auto text-muted tabular-nums">
            {formatCount(shown.filter((tool) => tool.enabled).length)} of {formatCount(shown.length)} on
          </span>
          <LinkButton aria-label="Enable all" onClick={() => enableTools(shown, true)}>
            All
          </LinkButton>
          <LinkButton aria-label="Enable none" onClick={() => enableTools(shown, false)}>
            None
          </LinkButton>
        </div>
      )}
      <div
        ref={scroller}
        hidden={tools.length === 0}
        data-part="tools"
        className="max-h-[24vh] overflow-y-auto border-b"
      >
        <ul className="relative mx-1.5" style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const tool = shown[index];
            return (
              tool && (
                <ToolRow key={tool.id} tool={tool} top={start} isOpen={tool.id === openId} target={target} />
              )
            );
          })}
        </ul>
        {tools.length > 0 && shown.length === 0 && <p className="px-3.5 pb-2 text-muted">No tool matches.</p>}
      </div>
    </div>
  );
}
