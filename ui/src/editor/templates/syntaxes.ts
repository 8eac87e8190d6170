import type { Syntax } from "../../host";

export const SYNTAXES: Record<Syntax, string> = { mustache: "Mustache", jinja: "Jinja" };

/** The tag that puts a sub-template in place. */
export function includeTag(syntax: Syntax, name: string): string {
  return syntax === "jinja" ? `{% include ${JSON.stringify(name)} %}` : `{{@${name}}}`;
}
