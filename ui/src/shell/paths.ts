import type { Session } from "../host";

/** A file's name and its folder, on any system. */
export function splitPath(path: string): { name: string; folder: string } {
  const cut = Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\"));
  return { name: path.slice(cut + 1), folder: path.slice(0, Math.max(cut, 0)) };
}

export function otherRecentMaps(session: Session | null): string[] {
  return session?.recent.filter((path) => path !== session.path) ?? [];
}
