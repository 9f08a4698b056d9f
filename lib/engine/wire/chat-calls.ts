import { asNumber, asObject, asText, isObject, type JsonObject, stringifyJson } from "../json/value";
import { argumentText, isWholeObject, joinFragments } from "./arguments";
import type { Draft, Notices, ReplyCall } from "./reply";

type Fragment = {
  index?: number;
  id: string;
  name: string;
  text: string;
  opens: boolean;
  extra?: JsonObject;
};
type OpenCall = Omit<Fragment, "opens"> & { fragments: string[] };

/** Assembles Chat Completions calls from fragments, whose `index` and `id` may each be missing or wrong. */
export class CallAssembler {
  private readonly calls: OpenCall[] = [];
  private readonly latestAt = new Map<number | undefined, OpenCall>();
  private readonly latestWithId = new Map<string, OpenCall>();

  constructor(private readonly notices: Notices) {}

  /** An entry of an unstreamed message is always a call of its own. */
  addWhole(entry: JsonObject): void {
    const fragment = this.read(entry);
    this.extend(this.open(fragment), fragment);
  }

  addFragment(entry: JsonObject): void {
    const fragment = this.read(entry);
    if (fragment.index === undefined) {
      this.notices.add(
        "index_missing",
        "Call fragments came without an index. They were grouped by id and order.",
      );
    }
    this.extend(this.owner(fragment) ?? this.open(fragment), fragment);
  }

  draft(): Draft["calls"] {
    return this.calls.map(({ name, text }) => ({ name, arguments: text }));
  }

  settle(): ReplyCall[] {
    return this.calls
      .filter((call) => call.name || call.text)
      .map((call) => ({
        serverId: call.id,
        name: call.name,
        arguments: joinFragments(call.fragments, this.notices),
        echo: call.extra && stringifyJson(call.extra),
      }));
  }

  private read(entry: JsonObject): Fragment {
    const fn = asObject(entry.function ?? entry.custom);
    return {
      index: /^\d+$/.test(asText(entry.index)) ? Number(entry.index) : asNumber(entry.index),
      id: asText(entry.id) || String(asNumber(entry.id) ?? ""),
      name: asText(fn.name),
      text: argumentText(fn.arguments ?? fn.input, this.notices),
      opens: Boolean(entry.type),
      // Gemini's thought signature.
      extra: isObject(entry.extra_content) ? { extra_content: entry.extra_content } : undefined,
    };
  }

  private owner(fragment: Fragment): OpenCall | undefined {
    const sameId = this.latestWithId.get(fragment.id);
    const sameIndex = fragment.index === undefined ? this.calls.at(-1) : this.latestAt.get(fragment.index);
    if (!sameIndex) return this.ownerOfStray(fragment, sameId);
    const call =
      sameId && sameIndex.id !== fragment.id && sameId.index === fragment.index ? sameId : sameIndex;
    if (startsAnother(call, fragment)) {
      if (fragment.index !== undefined) {
        this.notices.add(
          "index_shared",
          "Several calls came under one index. They were told apart by id and name.",
        );
      }
      return undefined;
    }
    if (fragment.id && call.id && fragment.id !== call.id) {
      this.notices.add("id_changed", "A call's id changed during the stream. The first one was kept.");
    }
    return call;
  }

  /** A fragment under a new index that opens nothing belongs to a call that is still unfinished. */
  private ownerOfStray(fragment: Fragment, sameId: OpenCall | undefined): OpenCall | undefined {
    const continuesSameId = sameId?.name === fragment.name && /^\s*[^\s{]/.test(fragment.text);
    if ((fragment.name && !continuesSameId) || (fragment.id && !sameId)) return undefined;
    if (!fragment.text) return sameId ?? this.calls.at(-1);
    const unfinished = (sameId ? [sameId] : this.calls).filter((call) => !isWhole(call));
    if (unfinished.length !== 1) return undefined;
    this.notices.add(
      "index_wrong",
      "A fragment came under an unknown index. It was joined to the one unfinished call.",
    );
    return unfinished[0];
  }

  private open({ index }: Fragment): OpenCall {
    const call = { index, id: "", name: "", text: "", fragments: [] };
    this.calls.push(call);
    this.latestAt.set(index, call);
    return call;
  }

  private extend(call: OpenCall, { id, name, text, extra }: Fragment): void {
    if (id && !call.id) {
      call.id = id;
      this.latestWithId.set(id, call);
    }
    if (name && name !== call.name) {
      if (call.name) this.notices.add("name_split", "A tool's name arrived in pieces, which were joined.");
      call.name = name.startsWith(call.name) ? name : call.name + name;
    }
    if (text) call.fragments.push(text);
    call.text += text;
    call.extra ??= extra;
  }
}

/** Only a name can start a call, and some servers repeat the name on every fragment. */
function startsAnother(call: OpenCall, { id, name, text, opens }: Fragment): boolean {
  if (!name || !call.name) return false;
  const opensObject = text.trimStart().startsWith("{");
  if (id && call.id && id !== call.id)
    return name !== call.name || !text || (opensObject && (!call.text || isWhole(call)));
  if (name !== call.name) return call.text !== "" || (opens && !id);
  if (!opensObject || !isWhole(call)) return false;
  // The same call sent again, or its real arguments after a placeholder, is not a second call.
  return (
    !call.id ||
    (text !== call.text && call.text !== "{}" && isWholeObject(text) && !sameText(text, call.text))
  );
}

/** The last fragment is looked at first, so that long arguments are not read again for each new one. */
const isWhole = ({ fragments, text }: OpenCall): boolean =>
  /(^|\})$/.test(fragments.at(-1)?.trimEnd() ?? "") && isWholeObject(text);
const sameText = (a: string, b: string): boolean => a.replace(/\s/g, "") === b.replace(/\s/g, "");
