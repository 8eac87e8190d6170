<script lang="ts">
  import type { Diagnostic } from "../host";
  import { Problem } from "../kit";

  let { diagnostics }: { diagnostics: Diagnostic[] } = $props();

  const MOST_SHOWN = 50;
</script>

{#each diagnostics.slice(0, MOST_SHOWN) as diagnostic, index (index)}<Problem {diagnostic} />{/each}
{#if diagnostics.length > MOST_SHOWN}<p class="muted">And {diagnostics.length - MOST_SHOWN} more.</p>{/if}
