<!-- @component The field in which a tile is named, right on its hexagon. -->
<script lang="ts">
  import { onMount, untrack } from "svelte";
  import { beforeAction, focusEditor, focusMap } from "../app";
  import { titleOf } from "../kit";
  import { finishNaming } from "../tiles/create";
  import { arranging, type Naming } from "../tiles/state.svelte";
  import type { Hex } from "./layout";

  let { naming: given, hex, paneWidth }: { naming: Naming; hex: Hex; paneWidth: number } = $props();

  const naming = untrack(() => given);
  const width = $derived(Math.max(hex.width * 0.94, 150));
  const left = $derived(Math.max(6, Math.min(hex.x - width / 2, paneWidth - width - 6)));
  let title = $state("card" in naming ? titleOf(naming.card) : "");
  let field: HTMLInputElement;
  let finished = false;

  onMount(() => {
    field.focus({ preventScroll: true });
    field.select();
    // A title still being typed is kept when the window closes.
    return beforeAction(() => finish());
  });

  function close(next?: () => void) {
    finished = true;
    if (arranging.naming === naming) arranging.naming = null;
    next?.();
  }

  async function finish(next?: () => void) {
    if (finished) return;
    finished = true;
    if (title.trim() === "" || (await finishNaming(naming, title.trim()))) close(next);
    else finished = false;
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "Escape") close(focusMap);
    else if (event.key === "Enter") void finish(focusMap);
    else if (event.key === "Tab") void finish(title.trim() ? focusEditor : focusMap);
    else return;
    event.preventDefault();
  }

  // Switching to another window is not leaving the field.
  const onblur = () => document.activeElement !== field && finish();
</script>

<div class="naming" style:left="{left}px" style:top="{hex.y - 15}px" style:width="{width}px">
  <input
    bind:this={field}
    bind:value={title}
    aria-label={"card" in naming ? "New title" : "Title of the new tile"}
    placeholder="Title"
    spellcheck="false"
    autocomplete="off"
    {onkeydown}
    {onblur}
  />
  <p class="muted">Enter saves · Tab edits</p>
</div>

<style>
  .naming {
    position: absolute;
    z-index: 2;
    border: 2px solid var(--accent);
    border-radius: 8px;
    background: var(--surface-raised);
    box-shadow: var(--shadow);
    text-align: center;
  }
  input {
    width: 100%;
    height: 28px;
    padding: 0 6px;
    border: 0;
    outline: none;
    background: none;
    font-weight: 500;
    text-align: center;
  }
  p {
    padding-bottom: 4px;
    font-size: 10.5px;
  }
</style>
