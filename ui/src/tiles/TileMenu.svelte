<!-- @component The context menu of the map and the outline. -->
<script lang="ts">
  import { menuItem } from "../app/commands.svelte";
  import { Menu, separated, titleOf } from "../kit";
  import { sideOf } from "./places";
  import { arranging } from "./state.svelte";

  const NEW_TILES = {
    structural: ["new.subtask", "new.subTemplate", "new.folder", "new.template"],
    context: ["new.context", "new.folder"],
    plan: ["new.plan"],
  };

  const itemsFor = (...ids: string[]) => ids.flatMap((id) => menuItem(id));

  const items = $derived.by(() => {
    const pastes = itemsFor("tile.paste", "tile.pasteLink");
    const place = arranging.emptyPlace;
    if (place) return separated(itemsFor(...NEW_TILES[sideOf(place.direction)]), pastes);
    return separated(
      [...menuItem("tile.enter", { detail: "Enter" }), ...itemsFor("tile.rename", "tile.addChild")],
      [...itemsFor("tile.cut", "tile.copy"), ...pastes],
      itemsFor("tile.group", "tile.inherit", "tile.disinherit", "tile.fork", "tile.runAgain"),
      itemsFor("tile.copyCoords", "exchange.export"),
      menuItem("tile.delete", { danger: true }),
    );
  });
</script>

{#if arranging.menuAt && items.length > 0}
  <Menu
    label={arranging.target ? titleOf(arranging.target) : "Empty place"}
    {items}
    at={arranging.menuAt}
    onclose={() => (arranging.menuAt = null)}
  />
{/if}
