import type { Command } from "../app";
import { call, toDiagnostic, type SearchHit } from "../host";
import { titleOf } from "../kit";
import { fit, looksLikeCoords } from "./ranking";

export type Entry = { key: string; title: string } & ({ hit: SearchHit } | { command: Command });

/** If tiles cannot be searched, `failure` says why and the commands are still listed. */
type Found = { entries: Entry[]; failure?: string };

/** Best titles first, tiles before commands, and last the tiles that match only in their text. `>` asks for commands alone. */
export async function findEntries(typed: string, commands: Command[]): Promise<Found> {
  const query = typed.replace(/^>/, "").trim();
  let hits: SearchHit[] = [];
  let failure: string | undefined;
  try {
    if (!typed.startsWith(">") && query !== "") hits = await findTiles(query);
  } catch (error) {
    failure = toDiagnostic(error).message;
  }
  const entries: Entry[] = [
    ...hits.map((hit) => ({ key: hit.card.id, title: titleOf(hit.card), hit })),
    ...commands
      .filter(({ title }) => fit(title, query) > 0)
      .map((command) => ({ key: command.id, title: command.title, command })),
  ];
  return { entries: entries.sort((a, b) => fit(b.title, query) - fit(a.title, query)), failure };
}

async function findTiles(text: string): Promise<SearchHit[]> {
  const there = looksLikeCoords(text) && (await call("ring", { tile: text }).catch(() => null));
  if (there) return [{ card: there.tile, path: there.path, excerpt: "" }];
  // The folders above the built-in templates hold nothing to look at.
  return (await call("search", { text })).filter(({ card }) => !card.builtIn || card.itemType === "template");
}
