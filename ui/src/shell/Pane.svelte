<!-- @component One of the four panes. If it breaks, it says so and the others carry on. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { toDiagnostic } from "../host";
  import { Button, Problem } from "../kit";

  let { name, children }: { name: string; children: Snippet } = $props();
</script>

<section aria-label={name} data-pane={name} tabindex="-1">
  <svelte:boundary>
    {@render children()}
    {#snippet failed(error: unknown, reset: () => void)}
      <div class="broken">
        <h2>The {name.toLowerCase()} cannot be shown</h2>
        <Problem diagnostic={toDiagnostic(error)} />
        <Button onclick={reset}>Try again</Button>
      </div>
    {/snippet}
  </svelte:boundary>
</section>

<style>
  section {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    min-width: 0;
    min-height: 0;
    outline-offset: -2px;
  }
  .broken {
    display: grid;
    place-content: center;
    justify-items: start;
    gap: 10px;
    padding: 16px;
    overflow: auto;
  }
</style>
