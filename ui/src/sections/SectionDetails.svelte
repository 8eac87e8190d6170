<script lang="ts">
  import { act, report } from "../app";
  import type { TileDraft } from "../editor/drafts/draft.svelte";
  import { call, type TileDetail } from "../host";
  import { Button, Checkbox } from "../kit";
  import { review } from "./review.svelte";

  let { detail, draft }: { detail: TileDetail; draft: TileDraft } = $props();

  const { card } = $derived(detail);
  const setSection = (on: boolean) => draft.change({ utd: on ? {} : null }).catch(report);
</script>

{#if card.waiting}
  Waits for approval.
  <Button onclick={() => (review.tile = card.id)}>Review</Button>
{:else if card.hasFile || card.hasCommand}
  Approved.
  <Button onclick={() => act(() => call("revoke", { tile: draft.ref }))}>Revoke approval</Button>
{:else}
  <Checkbox bind:checked={() => draft.stored.utd !== null, setSection}>
    <span>Fill in placeholders such as <code>{"{instructions}"}</code> and <code>{"{date}"}</code></span>
  </Checkbox>
{/if}
