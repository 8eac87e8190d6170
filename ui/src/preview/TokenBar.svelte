<!-- @component Each part's share of the prompt. Until tokens are counted, the shares go by characters. -->
<script lang="ts">
  import { count } from "../kit";
  import { TONES, type Block } from "./parts";

  type Props = { blocks: Block[]; lit: boolean[]; ofTemplate: boolean; onpick: (index: number) => void };

  let { blocks, lit, ofTemplate, onpick }: Props = $props();
</script>

<!-- It repeats the counts beside the parts, so the keyboard and screen readers pass over it. -->
<div class={["bar", { dense: blocks.length > 30 }]} aria-hidden="true">
  {#each blocks as { kind, label, tokens, length }, index (index)}
    <button
      type="button"
      tabindex="-1"
      class={{ lit: lit[index] }}
      data-tone={lit[index] && ofTemplate ? "template" : TONES[kind]}
      style:flex-grow={tokens ?? length}
      aria-label={label}
      title={tokens === undefined ? label : `${label}: ${count(tokens, "token")}`}
      onclick={() => onpick(index)}
    ></button>
  {/each}
</div>

<style>
  .bar {
    display: flex;
    flex: none;
    gap: 2px;
    height: 8px;
    margin: 10px 14px 0;
    overflow: hidden;
    border-radius: 4px;
  }
  button {
    flex-basis: 3px;
    background: var(--tone);
    opacity: 0.5;
  }
  button:hover,
  .lit {
    opacity: 1;
  }
  .dense {
    gap: 0;
  }
</style>
