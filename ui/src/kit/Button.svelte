<script lang="ts">
  import type { HTMLButtonAttributes } from "svelte/elements";
  import type { Icon } from "./types";

  type Props = HTMLButtonAttributes & {
    variant?: "plain" | "primary" | "ghost" | "danger";
    small?: boolean;
    /** A button with only an icon needs an `aria-label`, which is also its tooltip. */
    icon?: Icon;
  };

  let { variant = "plain", small = false, icon: Glyph, children, class: extra, ...rest }: Props = $props();
</script>

<button
  type="button"
  title={children ? undefined : rest["aria-label"]}
  class={["button", variant, { small, square: !children }, extra]}
  {...rest}
>
  {#if Glyph}<Glyph size={small ? 14 : 15} />{/if}
  {@render children?.()}
</button>

<style>
  .button {
    --height: 28px;
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    max-width: 100%;
    height: var(--height);
    padding: 0 10px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    font-weight: 500;
    white-space: nowrap;
  }
  .button:enabled:hover {
    background: linear-gradient(var(--hover), var(--hover)), var(--surface);
  }
  .button:disabled {
    opacity: 0.5;
  }
  .small {
    --height: 24px;
    padding: 0 8px;
    font-size: 12px;
  }
  .square {
    width: var(--height);
    padding: 0;
  }
  .primary {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
  }
  .primary:enabled:hover {
    background: var(--accent-hover);
  }
  .ghost {
    border-color: transparent;
    background: none;
    color: var(--text-muted);
  }
  .ghost:enabled:hover {
    background: var(--hover);
    color: var(--text);
  }
  .danger {
    color: var(--danger);
  }
</style>
