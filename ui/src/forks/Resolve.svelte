<!-- @component Settles a fork that changed the same lines as its origin. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { flush, toast } from "../app";
  import Difference from "../code/Difference.svelte";
  import SideBySide from "../code/SideBySide.svelte";
  import type { TileDraft } from "../editor/drafts/draft.svelte";
  import { call, toDiagnostic, type ForkDetail } from "../host";
  import { Button, Dialog } from "../kit";

  let { fork, draft, onclose }: { fork: ForkDetail; draft: TileDraft; onclose: () => void } = $props();

  const mine = untrack(() => draft.value("content"));
  let result = $state(mine);
  let problem = $state("");

  async function resolve(content: string) {
    try {
      await flush();
      await draft.receive(await call("resolveFork", { tile: draft.ref, content }));
      onclose();
      toast("The conflict is settled.", { topic: "change" });
    } catch (error) {
      problem = toDiagnostic(error).message;
    }
  }
</script>

<Dialog title="Resolve the conflict" width={1100} holdsWork={result !== mine} {onclose}>
  <p class="muted">
    You and the origin changed the same lines. Edit the right side, or take pieces from the left with the
    arrows.
  </p>
  <SideBySide
    left={{ label: `Origin: ${fork.originLabel}`, text: fork.originContent }}
    right={{ label: "Your fork", text: mine }}
    oninput={(text: string) => (result = text)}
  />
  <section>
    <h3>What the origin changed since you forked it</h3>
    <Difference
      label="What the origin changed"
      before={draft.stored.forkBase ?? ""}
      after={fork.originContent}
    />
  </section>
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button onclick={() => resolve(fork.originContent)}>Take the origin’s text</Button>
    <Button variant="primary" onclick={() => resolve(result)}>Keep the right side</Button>
  {/snippet}
</Dialog>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    max-height: 28vh;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  h3 {
    padding: 6px 14px;
    border-bottom: 1px solid var(--line);
    background: var(--surface-sunken);
    font-weight: 600;
  }
  .problem {
    color: var(--danger);
  }
</style>
