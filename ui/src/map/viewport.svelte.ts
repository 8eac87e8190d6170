import { select, type Selection } from "d3-selection";
import { zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from "d3-zoom";
import type { Attachment } from "svelte/attachments";
import type { Hex } from "./layout";

/** Zoom and pan. Hexagons are laid out anew at each scale, never stretched, so text stays sharp. */
export class Viewport {
  width = $state(0);
  height = $state(0);
  #transform = $state.raw<ZoomTransform>(zoomIdentity);
  #surface: Selection<HTMLElement, unknown, null, undefined> | undefined;

  readonly #zoom = zoom<HTMLElement, unknown>()
    .scaleExtent([0.6, 3])
    .clickDistance(4)
    .filter((event: MouseEvent) => {
      const onTile = event.target instanceof Element && event.target.closest("[data-tile], input") !== null;
      return event.type === "wheel" || event.button === 1 || (!event.button && !onTile);
    })
    .on("zoom", (event: D3ZoomEvent<HTMLElement, unknown>) => (this.#transform = event.transform));

  readonly attach: Attachment<HTMLElement> = (element) => {
    this.#surface = select(element).call(this.#zoom).on("dblclick.zoom", null);
    $effect(() => {
      // The rings can be pushed aside, but never out of sight.
      const { width, height } = this;
      this.#zoom.translateExtent([
        [-width * 0.6, -height * 0.6],
        [width * 1.6, height * 1.6],
      ]);
    });
  };

  get isFitted(): boolean {
    const { k, x, y } = this.#transform;
    return k === 1 && x === 0 && y === 0;
  }

  project(hex: Hex): Hex {
    const [x, y] = this.#transform.apply([hex.x, hex.y]);
    return { spot: hex.spot, x, y, width: hex.width * this.#transform.k };
  }

  zoomBy(factor: number): void {
    if (this.#surface) this.#zoom.scaleBy(this.#surface, factor);
  }

  fit(): void {
    if (this.#surface) this.#zoom.transform(this.#surface, zoomIdentity);
  }

  /** Pans to a projected hexagon whose middle is out of view. */
  bringIntoView({ x, y }: Hex): void {
    if (x > 0 && x < this.width && y > 0 && y < this.height) return;
    if (this.#surface) this.#zoom.translateTo(this.#surface, ...this.#transform.invert([x, y]));
  }
}
