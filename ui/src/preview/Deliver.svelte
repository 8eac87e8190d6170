<!-- @component Copy and Export. Both gather files and command output afresh. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Copy from "@lucide/svelte/icons/copy";
  import Download from "@lucide/svelte/icons/download";
  import Square from "@lucide/svelte/icons/square";
  import { onMount } from "svelte";
  import { app, flush, navigation, registerCommands, report, toast } from "../app";
  import { drafts } from "../editor/drafts/drafts.svelte";
  import { byId, call, toDiagnostic, type Delivered, type PromptFormat } from "../host";
  import { Button, count, Menu, titleOf, type MenuEntry } from "../kit";
  import type { LivePrompt } from "./live.svelte";
  import { remediesFor } from "./remedies";

  type Way = {
    id: string;
    title: string;
    how: "copyPrompt" | "exportPrompt";
    format: PromptFormat;
    keys?: string[];
    detail?: string;
  };

  let { live }: { live: LivePrompt } = $props();

  const COPY: Way = {
    id: "copy",
    title: "Copy the prompt",
    how: "copyPrompt",
    format: "prompt",
    keys: ["Ctrl+Shift+C"],
  };
  const EXPORTS: Way[] = [
    {
      id: "export",
      title: "Export the prompt…",
      how: "exportPrompt",
      format: "prompt",
      keys: ["Ctrl+Shift+S"],
    },
    {
      id: "exportBlock",
      title: "Export into a marked block…",
      how: "exportPrompt",
      format: "block",
      detail: "AGENTS.md",
    },
    {
      id: "exportMessages",
      title: "Export as chat messages…",
      how: "exportPrompt",
      format: "messages",
      detail: "JSON",
    },
    { id: "exportText", title: "Export the tile’s own text…", how: "exportPrompt", format: "text" },
  ];
  const COPIES: Way[] = [
    {
      id: "copyMessages",
      title: "Copy as chat messages",
      how: "copyPrompt",
      format: "messages",
      detail: "JSON",
    },
    { id: "copyText", title: "Copy the tile’s own text", how: "copyPrompt", format: "text" },
  ];

  let busy = $state(false);
  let isSlow = $state(false);
  let copied = $state(false);
  let anchor = $state<HTMLElement | null>(null);

  const gathering = $derived(busy && app.progress !== null);
  const isPossible = ({ format }: Way) =>
    !busy && (format === "text" ? live.shown !== null : live.subjectOfPrompt !== null);
  const item = (way: Way): MenuEntry => ({
    label: way.title,
    detail: way.detail ?? way.keys?.[0],
    disabled: !isPossible(way),
    run: () => deliver(way),
  });

  async function deliver({ how, format }: Way) {
    busy = true;
    copied = false;
    try {
      await flush();
      await live.settled();
      const tile = format === "text" ? navigation.selected : live.subjectOfPrompt;
      if (tile === null || (format !== "text" && live.shown?.card.id !== navigation.selected))
        throw new Error("This tile has no prompt.");
      const delivered = await call(how, { tile: byId(tile), inputs: live.inputs, format });
      if (delivered) announce(delivered, tile);
    } catch (error) {
      if (toDiagnostic(error).code === "cancelled")
        toast("Cancelled. Nothing was written.", { topic: "deliver" });
      else report(error);
    }
    busy = false;
  }

  function announce({ written, path, notices }: Delivered, tile: string) {
    const notice =
      (written ? undefined : notices.find(({ diagnostic }) => diagnostic.code === "not-approved")) ??
      notices[0];
    const unsettled = drafts.find(navigation.selected)?.waiting
      ? " What you typed is not in force yet, so it is not in it."
      : "";
    const done = path === null ? "Copied" : `Exported to ${path}`;
    const message = !written
      ? "Nothing was written: a section waits for approval."
      : `${done}${notices.length > 0 ? `, with ${count(notices.length, "warning")}` : ""}.${unsettled}`;
    copied = written && path === null;
    toast(message, {
      topic: "deliver",
      kind: notice || unsettled ? "warning" : "info",
      hint: notice && `${notice.tile ? `${titleOf(notice.tile)}: ` : ""}${notice.diagnostic.message}`,
      action: notice && remediesFor(notice, tile)[0],
    });
  }

  // Cancel comes a moment late, so that a quick copy does not flicker and a double click does not cancel it.
  $effect(() => {
    isSlow = false;
    if (!gathering) return;
    const timer = setTimeout(() => (isSlow = true), 400);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    if (!copied) return;
    const timer = setTimeout(() => (copied = false), 1500);
    return () => clearTimeout(timer);
  });

  onMount(() =>
    registerCommands(
      [COPY, ...EXPORTS, ...COPIES].map((way) => ({
        id: `prompt.${way.id}`,
        title: way.title,
        group: "Prompt",
        keys: way.keys,
        whileTyping: true,
        when: () => !busy,
        run: () => deliver(way),
      })),
    ),
  );
</script>

<Button
  icon={Download}
  aria-label="Export"
  aria-haspopup="menu"
  aria-expanded={anchor !== null}
  disabled={!live.shown}
  onclick={(event: MouseEvent & { currentTarget: HTMLElement }) =>
    (anchor = anchor ? null : event.currentTarget)}
>
  <span class="word">Export</span>
</Button>
<!-- One button for both, so that it keeps the keyboard. -->
<Button
  variant={isSlow ? "plain" : "primary"}
  icon={isSlow ? Square : copied ? Check : Copy}
  title={isSlow ? app.progress : "Ctrl+Shift+C"}
  disabled={!isSlow && live.subjectOfPrompt === null}
  onclick={() => (isSlow ? call("cancel").catch(report) : busy || deliver(COPY))}
>
  {isSlow ? "Cancel" : "Copy"}
</Button>
{#if anchor}
  <Menu
    label="Export"
    at={anchor}
    items={[...EXPORTS.map(item), "separator", ...COPIES.map(item)]}
    onclose={() => (anchor = null)}
  />
{/if}

<style>
  @container (max-width: 360px) {
    .word {
      display: none;
    }
  }
</style>
