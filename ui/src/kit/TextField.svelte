<script lang="ts">
  import type { HTMLInputAttributes } from "svelte/elements";

  type Props = Omit<HTMLInputAttributes, "value"> & { value?: string; mono?: boolean };

  let { value = $bindable(""), mono = false, class: extra, ...rest }: Props = $props();
</script>

<input type="text" spellcheck="false" autocomplete="off" class={[{ mono }, extra]} bind:value {...rest} />

<style>
  input {
    width: 100%;
    min-width: 0;
    height: 28px;
    padding: 0 10px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface-sunken);
    text-overflow: ellipsis;
  }
  input:focus-visible {
    outline-offset: -1px;
  }
  input[aria-invalid="true"] {
    border-color: var(--danger);
    outline-color: var(--danger);
  }
  .mono {
    font: 12px var(--font-mono);
    font-variant-ligatures: none;
  }
</style>
