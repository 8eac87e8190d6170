<script lang="ts">
  import { age } from "../editor/clock";
  import { openInEditor } from "../editor/requests.svelte";
  import LongText from "./LongText.svelte";
  import { TONES, type Block } from "./parts";

  let { block, lit, ofTemplate }: { block: Block; lit: boolean; ofTemplate: boolean } = $props();

  const { source, label, command } = $derived(block);

  function openSource({ target }: MouseEvent) {
    // The end of a drag that selects text is no click.
    if (!(target instanceof Element) || getSelection()?.isCollapsed === false) return;
    const tile = target.closest<HTMLElement>("[data-source]")?.dataset.source || source;
    if (tile) void openInEditor(tile);
  }
</script>

<li class={{ lit }} data-tone={lit && ofTemplate ? "template" : TONES[block.kind]} aria-current={lit}>
  <div class="label">
    {#if source}
      <button type="button" class="source truncate" title="Open" onclick={() => openInEditor(source)}>
        {label}
      </button>
    {:else}
      <span class="source truncate">{label}</span>
    {/if}
    {#if command}<span class="age">
        {command.at === null ? "runs on Copy or Export" : `ran ${age(command.at)}`}
      </span>{/if}
    <span class="tokens">{block.tokens?.toLocaleString("en")}</span>
  </div>
  <!-- The label above is the keyboard's way to the source. -->
  <div class="text selectable" role="presentation" onclick={openSource}>
    {#if block.isLong}
      <LongText segments={block.segments} {label} />
    {:else}
      {#each block.segments as { text, source, isMarkup }, index (index)}
        <span class={{ markup: isMarkup }} data-source={source ?? ""}>{text}</span>
      {/each}
    {/if}
  </div>
</li>

<style>
  li {
    padding: 2px 10px 4px;
    border-left: 3px solid var(--tone);
    border-radius: 0 var(--radius) var(--radius) 0;
  }
  .lit {
    background: var(--tone-fill);
  }
  .label {
    display: flex;
    gap: 8px;
    color: var(--text-muted);
    font-size: 11px;
    line-height: 18px;
    white-space: nowrap;
  }
  .source {
    color: var(--tone-text);
    font-weight: 550;
  }
  button:hover {
    text-decoration: underline;
  }
  .tokens {
    margin-left: auto;
    font-variant-numeric: tabular-nums;
  }
  .text {
    font: 11.5px/19px var(--font-mono);
    font-variant-ligatures: none;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    tab-size: 4;
  }
  .text :global(.markup) {
    color: var(--text-muted);
  }
  .text :global([data-source]:not([data-source=""]):hover) {
    background: var(--hover);
    cursor: pointer;
  }
</style>
