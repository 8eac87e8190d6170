<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import { act } from "../app";
  import Bar from "../editor/Bar.svelte";
  import { openInEditor } from "../editor/requests.svelte";
  import { byId, call, type Notice, type TileId } from "../host";
  import { Button, titleOf } from "../kit";
  import { remediesFor } from "./remedies";

  type Props = { notices: Notice[]; subject: TileId | undefined; needsProjectFolder: boolean };

  let { notices, subject, needsProjectFolder }: Props = $props();

  /** Set on the tile nearest the root, the folder serves the subject's neighbours too. */
  async function chooseFolder(id: TileId) {
    const { path } = await call("detail", { tile: byId(id) });
    await call("chooseProjectFolder", { tile: byId(path[1]?.id ?? id) });
  }
</script>

{#if notices.length > 0 || needsProjectFolder}
  <div class="notices" role="group" aria-label="Notices">
    {#if needsProjectFolder && subject}
      <Bar label="Project folder" icon={FolderOpen} kind="warning">
        Files and commands need a project folder.
        {#snippet actions()}<Button onclick={() => act(() => chooseFolder(subject))}>
            Choose a folder…
          </Button>{/snippet}
      </Bar>
    {/if}
    {#each notices as notice, index (index)}
      {const { diagnostic, tile } = $derived(notice)}
      {const { severity, code, message, hint } = $derived(diagnostic)}
      <Bar label="Notice" icon={severity === "error" ? CircleAlert : TriangleAlert} kind={severity}>
        {#if tile && code === "not-approved"}
          “{titleOf(tile)}” is left out until you approve it.
        {:else}
          {#if tile}<button type="button" onclick={() => openInEditor(tile.id)}>{titleOf(tile)}:</button>{/if}
          <span class="message selectable">{message}</span>
          {#if hint}<span class="hint muted">{hint}</span>{/if}
        {/if}
        {#snippet actions()}
          {#each remediesFor(notice, subject) as { label, run } (label)}<Button onclick={run}>
              {label}
            </Button>{/each}
        {/snippet}
      </Bar>
    {/each}
  </div>
{/if}

<style>
  .notices {
    flex: none;
    max-height: 38%;
    overflow-y: auto;
  }
  .notices > :global(:last-child) {
    border-bottom: 0;
  }
  button {
    font-weight: 600;
  }
  button:hover {
    text-decoration: underline;
  }
  .message {
    white-space: pre-line;
  }
  .hint {
    display: block;
    font-size: 12px;
  }
</style>
