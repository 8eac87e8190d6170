<!-- @component A modal dialog, open for as long as it is mounted. `data-autofocus` marks what takes the keyboard. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";
  import Button from "./Button.svelte";
  import { modal } from "./modal";

  type Props = {
    title: string;
    onclose: () => void;
    /** While it does, only its buttons close it. */
    holdsWork?: boolean;
    width?: number;
    children: Snippet;
    footer?: Snippet;
  };

  let { title, onclose, holdsWork = false, width = 480, children, footer }: Props = $props();
  const id = $props.id();
</script>

<dialog
  aria-labelledby={id}
  style:width="{width}px"
  {@attach modal(
    () => onclose(),
    () => holdsWork,
  )}
>
  <div class="head">
    <h2 {id} class="truncate">{title}</h2>
    <Button variant="ghost" icon={X} aria-label="Close" onclick={() => onclose()} />
  </div>
  <div class="body">{@render children()}</div>
  {#if footer}<div class="foot">{@render footer()}</div>{/if}
</dialog>

<style>
  dialog {
    max-width: calc(100vw - 48px);
    max-height: calc(91vh - 24px);
    /* Held by its top, so that its controls stay put when a message appears. */
    margin-top: 9vh;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: 12px;
    outline: none;
    background: var(--surface);
    box-shadow: var(--shadow);
    color: inherit;
  }
  dialog[open] {
    display: flex;
    flex-direction: column;
  }
  dialog::backdrop {
    background: var(--backdrop, rgb(0 0 0 / 40%));
  }
  .head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    padding: 14px 12px 6px 20px;
  }
  h2 {
    font-size: 15px;
    font-weight: 650;
  }
  .body {
    display: flex;
    flex-direction: column;
    gap: 14px;
    min-height: 0;
    padding: 4px 20px 20px;
    overflow: auto;
    overflow-wrap: anywhere;
  }
  .foot {
    display: flex;
    align-items: center;
    justify-content: flex-end;
    gap: 8px;
    padding: 12px 20px;
    border-top: 1px solid var(--line);
  }
</style>
