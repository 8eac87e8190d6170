<script lang="ts">
  import { handleShortcut } from "../app/commands.svelte";
  import Editor from "../editor/Editor.svelte";
  import Preview from "../preview/Preview.svelte";
</script>

<svelte:window onkeydown={handleShortcut} />

<main>
  <section aria-label="Editor"><Editor /></section>
  <section aria-label="Preview"><Preview /></section>
</main>

<style>
  main {
    display: grid;
    grid-template: 100% / 1fr 440px;
    height: 100%;
  }
  section {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  }
</style>
