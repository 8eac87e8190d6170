import { app, report } from "../app";
import { toDiagnostic } from "../host";

/** Reads now, and again whenever the map or what `read` uses changes. To be called while a component starts. */
export function keepReading<Answer>(read: () => Promise<Answer>, take: (answer: Answer) => void): void {
  $effect(() => {
    void app.version;
    let isLatest = true;
    read().then((answer) => {
      if (isLatest) take(answer);
    }, reportUnlessGone);
    return () => (isLatest = false);
  });
}

/** A deleted tile is still shown for a moment, until the selection steps away from it. */
export function reportUnlessGone(error: unknown): void {
  if (toDiagnostic(error).code !== "not-found") report(error);
}
