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

<fieldset {disabled}>
  <legend>{label}</legend>
  {#each options as option (option.value)}
    <label>
      <input type="radio" {name} value={option.value} bind:group={value} />
      <span class="truncate">{option.label}</span>
      {#if option.help}<span class="help muted">{option.help}</span>{/if}
    </label>
  {/each}
</fieldset>

<style>
  fieldset {
    display: grid;
    gap: 6px;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    margin-bottom: 6px;
    padding: 0;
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
