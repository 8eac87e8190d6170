import { expect, test } from "vitest";
import { nextStep, stepOf } from "./steps";

test.each([
  ["📋 1. Design", "pending"],
  ["  2) [ ] two", "pending"],
  ["1.2. 🟡 two", "pending"],
  ["- 🔴 stuck", "blocked"],
  ["* [X] one", "complete"],
  ["✅\uFE0F mend the 🔴 badge", "complete"],
  ["a note about ✅", undefined],
  ["🟡 STARTED: today", undefined],
  ["[x](https://example.com)", undefined],
  ["1".repeat(5000), undefined],
])("line %# has its status", (line, status) => {
  expect(stepOf(line)?.status).toBe(status);
});

test.each([
  ["✅ 9. Ship → me,0:1,2", "📋 10. "],
  ["  - [x] done", "  - [ ] "],
  ["3. 🔴 stuck", "4. 📋 "],
  ["prose", "📋 "],
])("after %j comes %j", (line, next) => {
  expect(nextStep(line)).toBe(next);
});
