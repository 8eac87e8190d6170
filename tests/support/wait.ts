import { setTimeout as delay } from "node:timers/promises";

const PATIENCE_MS = 30_000;

/** Asks `probe` again and again until it answers with something other than false, null, undefined or an error. */
export async function until<T>(what: string, probe: () => T | Promise<T>): Promise<NonNullable<Exclude<T, false>>> {
  const deadline = Date.now() + PATIENCE_MS;
  let cause: unknown;
  while (Date.now() < deadline) {
    try {
      const answer = await probe();
      if (answer !== false && answer !== null && answer !== undefined) return answer as NonNullable<Exclude<T, false>>;
    } catch (error) {
      cause = error;
    }
    await delay(40);
  }
  throw new Error(`Gave up waiting for ${what}`, { cause });
}
