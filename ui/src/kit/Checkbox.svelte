<script lang="ts">
  import type { HTMLInputAttributes } from "svelte/elements";

  type Props = Omit<HTMLInputAttributes, "checked"> & { checked?: boolean };

  let { checked = $bindable(false), children, ...rest }: Props = $props();
</script>

<label>
  <input type="checkbox" bind:checked {...rest} />
  {@render children?.()}
</label>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 8px;
    min-width: 0;
    cursor: pointer;
  }
  input {
    display: grid;
    flex: none;
    place-content: center;
    width: 16px;
    height: 16px;
    border: 1px solid var(--text-muted);
    border-radius: 4px;
    background: var(--surface);
    appearance: none;
  }
  input:checked {
    border-color: var(--accent);
    background: var(--accent);
  }
  input:checked::after {
    width: 5px;
    height: 9px;
    border: solid var(--on-accent);
    border-width: 0 2px 2px 0;
    content: "";
    transform: translateY(-1px) rotate(45deg);
  }
</style>
