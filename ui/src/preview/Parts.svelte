<!-- @component The prompt, part by part, with the selected tile's parts lit and brought into view. -->
<script lang="ts">
  import type { Card, TileId } from "../host";
  import type { Block } from "./parts";
  import PartView from "./PartView.svelte";

  type Props = { blocks: Block[]; lit: boolean[]; card: Card; subject: TileId | undefined; typing: boolean };

  let { blocks, lit, card, subject, typing }: Props = $props();

  let list: HTMLElement;
  const ofTemplate = $derived(card.itemType === "template");
  const selected = $derived(card.id);
  const prompt = $derived(subject);
  const isAnyLit = $derived(lit.includes(true));

  export function scrollToPart(index: number) {
    const part = list.children[index];
    if (part instanceof HTMLElement) list.scrollTop = part.offsetTop - 8;
  }

  $effect(() => {
    void prompt;
    list.scrollTop = 0;
  });

  $effect(() => {
    void [selected, prompt];
    if (!isAnyLit) return;
    const frame = requestAnimationFrame(showLit);
    return () => cancelAnimationFrame(frame);
  });

  /** Scrolls as little as it can, and not at all if a lit part fills the view or lies within it. */
  function showLit() {
    const [top, height] = [list.scrollTop, list.clientHeight];
    const parts = [...list.querySelectorAll<HTMLElement>("li[aria-current=true]")];
    const inView = ({ offsetTop, offsetHeight }: HTMLElement) =>
      Math.min(offsetTop + offsetHeight, top + height) - Math.max(offsetTop, top) >=
      Math.min(offsetHeight, height / 2);
    const [first] = parts;
    if (!first || parts.some(inView)) return;
    // A little room below, for what is about to be typed.
    const showsItsEnd = first.offsetTop + first.offsetHeight + 72 - height;
    list.scrollTop = first.offsetTop < top ? first.offsetTop - 8 : Math.min(first.offsetTop - 8, showsItsEnd);
  }
</script>

<ol bind:this={list} aria-label="Parts of the prompt">
  {#each blocks as block, index (index)}<PartView
      {block}
      lit={lit[index] ?? false}
      {ofTemplate}
      follows={typing && index === lit.indexOf(true)}
    />{/each}
</ol>

<style>
  ol {
    contain: strict;
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 8px;
    min-height: 0;
    padding: 8px 4px 14px 12px;
    overflow: hidden scroll;
    list-style: none;
  }
</style>
