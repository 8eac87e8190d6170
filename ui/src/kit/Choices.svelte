<!-- @component Radio buttons, each with a line of help. -->
<script lang="ts" generics="Value extends string">
  type Props = {
    label: string;
    options: { value: Value; label: string; help?: string }[];
    value: Value;
    disabled?: boolean;
  };

  let { label, options, value = $bindable(), disabled = false }: Props = $props();
  const name = $props.id();
</script>

<div role="radiogroup" aria-labelledby={name}>
  <p id={name}>{label}</p>
  {#each options as option (option.value)}
    <label>
      <input type="radio" {name} {disabled} value={option.value} bind:group={value} />
      <span class="truncate">{option.label}</span>
      {#if option.help}<span class="help muted">{option.help}</span>{/if}
    </label>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }
  p {
    font-weight: 600;
  }
  label {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    column-gap: 8px;
    cursor: pointer;
  }
  input {
    width: 16px;
    height: 16px;
    border: 1px solid var(--text-muted);
    border-radius: 50%;
    background: var(--surface);
    appearance: none;
  }
  input:checked {
    border: 5px solid var(--accent);
  }
  .help {
    grid-column: 2;
    font-size: 12px;
  }
</style>
