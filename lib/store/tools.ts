import { applyEdits, format } from "jsonc-parser";
import { type Board, type Fixture, newTool, type Tool } from "../engine/board/format";
import { withToolsRenamed } from "../engine/board/rename-tools";
import { newId } from "../engine/id";
import { MAX_TOOLS } from "../engine/limits";
import { toolLabel } from "../engine/tools/definition";
import { withField } from "../engine/tools/set-field";
import { formatCount } from "../engine/words";
import { currentBoard, patchBoard, useBoard } from "./board";
import { showTool, toast, useView } from "./view";

const changeTools = (change: (tools: Tool[]) => Tool[]): void =>
  patchBoard({ tools: change(currentBoard().tools) });

export const changeTool = (id: string, fields: Partial<Tool>): void =>
  changeTools((tools) => tools.map((tool) => (tool.id === id ? { ...tool, ...fields } : tool)));

export const changeFixtures = (id: string, change: (fixtures: Fixture[]) => Fixture[]): void =>
  changeTools((tools) =>
    tools.map((tool) => (tool.id === id ? { ...tool, fixtures: change(tool.fixtures) } : tool)),
  );

export const openToolOf = ({ tools }: Board, toolId: string | undefined): Tool | undefined =>
  tools.find(({ id }) => id === toolId) ?? tools[0];

export function useOpenTool(): Tool | undefined {
  const toolId = useView((view) => view.toolId);
  return useBoard((board) => openToolOf(board, toolId));
}

export const roomProblem = (board: Board, more: number): string | undefined =>
  board.tools.length + more > MAX_TOOLS
    ? `A board holds at most ${formatCount(MAX_TOOLS)} tools.`
    : undefined;

export function insertTools(added: Tool[], index: number = currentBoard().tools.length): void {
  const problem = roomProblem(currentBoard(), added.length);
  if (problem) return void toast(problem);
  changeTools((tools) => tools.toSpliced(index, 0, ...added));
  if (added[0]) showTool(added[0].id);
}

function freeName(wanted: string): string {
  const taken = new Set(currentBoard().tools.map((tool) => toolLabel(tool.source)));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}_${number}`;
  return name;
}

export function addTool(): void {
  const parameters = {
    type: "object",
    properties: { query: { type: "string", description: "What to look up." } },
    required: ["query"],
    additionalProperties: false,
  };
  const description = "Say what this tool does, and when the model should use it.";
  insertTools([newTool({ name: freeName("new_tool"), description, parameters })]);
}

export function duplicateTool(tool: Tool): void {
  const source = withField(tool.source, "name", freeName(toolLabel(tool.source)));
  insertTools([{ ...tool, id: newId(), source }], currentBoard().tools.indexOf(tool) + 1);
}

export function deleteTool(tool: Tool): void {
  const { tools } = currentBoard();
  const index = tools.indexOf(tool);
  const neighbour = tools[index + 1] ?? tools[index - 1];
  changeTools(() => tools.toSpliced(index, 1));
  if (neighbour) showTool(neighbour.id);
  toast(`Deleted ${toolLabel(tool.source)}.`, () => insertTools([tool], index));
}

export function enableTools(chosen: Tool[], enabled: boolean): void {
  const ids = new Set(chosen.map(({ id }) => id));
  changeTools((tools) => tools.map((tool) => (ids.has(tool.id) ? { ...tool, enabled } : tool)));
}

/** Changes only the spacing, so that no number or key order is touched. */
export function formatTool({ id, source }: Tool): void {
  changeTool(id, {
    source: applyEdits(source, format(source, undefined, { insertSpaces: true, tabSize: 2 })),
  });
}

/** Changes several tools at once, and what names them. What it gives undoes that, in those that have not been edited since. */
export function replaceSources(sources: Map<string, string>): () => void {
  const before = new Map(currentBoard().tools.map(({ id, source }) => [id, source]));
  function setEach(sourceOf: (tool: Tool) => string | undefined): void {
    const names = new Map<string, string>();
    const tools = currentBoard().tools.map((tool) => {
      const source = sources.has(tool.id) ? sourceOf(tool) : undefined;
      if (source === undefined) return tool;
      names.set(toolLabel(tool.source), toolLabel(source));
      return { ...tool, source };
    });
    const { toolChoice, tests, practiceReplies } = withToolsRenamed(currentBoard(), names);
    patchBoard({ tools, toolChoice, tests, practiceReplies });
  }
  setEach(({ id }) => sources.get(id));
  return () => setEach(({ id, source }) => (source === sources.get(id) ? before.get(id) : source));
}
