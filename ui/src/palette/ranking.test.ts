import { expect, test } from "vitest";
import { fit, looksLikeCoords } from "./ranking";

test("the whole title beats its start, a word's start and the middle of a word", () => {
  const titles = ["Import…", "Import tiles…", "Fix the importer", "Reimport", "Export"];
  expect(titles.map((title) => fit(title, "import"))).toEqual([4, 3, 2, 1, 0]);
});

test("case, accents and the order of words do not matter", () => {
  expect(fit("Résumé of changes", "CHANGES resume")).toBe(2);
});

test("coordinates are told from words", () => {
  expect(["me,0", "me,0:1,-2", "1, -2", "id:abc"].filter(looksLikeCoords)).toHaveLength(4);
  expect(["3", "plan, then build", "v1,2 notes"].filter(looksLikeCoords)).toEqual([]);
});
