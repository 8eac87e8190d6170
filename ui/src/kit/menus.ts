import type { MenuEntry, MenuItem } from "./types";

/** Joins the groups that have items, with a line between them. */
export function separated(...groups: MenuItem[][]): MenuEntry[] {
  return groups
    .filter((group) => group.length > 0)
    .flatMap((group, index) => (index > 0 ? ["separator" as const, ...group] : group));
}
