<script lang="ts">
  import { onMount } from "svelte";
  import { app, navigation, registerCommands } from "../app";
  import { handleShortcut } from "../app/commands.svelte";
  import { isTextField } from "../app/keys";
  import { toasts } from "../app/toasts.svelte";
  import CannotOpen from "./CannotOpen.svelte";
  import Panes from "./Panes.svelte";
  import StatusBar from "./StatusBar.svelte";
  import ToastCard from "./ToastCard.svelte";
  import TopBar from "./TopBar.svelte";
  import { windowCommands } from "./windowCommands";

  onMount(() => registerCommands(windowCommands));

  /** The webview's own menu offers Back and Reload, so it is kept for text alone. */
  function oncontextmenu(event: MouseEvent) {
    if (!isTextField(event.target) && getSelection()?.isCollapsed !== false) event.preventDefault();
  }
</script>

<svelte:window onkeydown={handleShortcut} {oncontextmenu} />

<div class="window">
  <TopBar />
  <main>
    {#if app.failure}
      <CannotOpen diagnostic={app.failure} />
    {:else if navigation.ring}
      {#key app.opened}<Panes ring={navigation.ring} />{/key}
    {/if}
    <div class="toasts" aria-live="polite">
      {#each toasts.shown as toast (toast.id)}<ToastCard {toast} />{/each}
    </div>
  </main>
  <StatusBar />
</div>

<style>
  .window {
    display: grid;
    grid-template: 46px minmax(0, 1fr) 26px / minmax(0, 1fr);
    height: 100%;
  }
  .toasts {
    position: fixed;
    bottom: 38px;
    left: 12px;
    z-index: 350;
    display: grid;
    justify-items: start;
    gap: 8px;
    pointer-events: none;
  }
</style>
