import type { App } from "./app";
import { until } from "./wait";

/** A CSS selector, narrowed to elements whose text or `aria-label` contains `name` (or is it, if any is). */
type Step = { css: string; name: string | null };
type Found = { text: string; value: string; attributes: Record<string, string>; point: Point | null };
export type Point = { x: number; y: number };
export type Click = { button?: "left" | "right"; count?: number; holding?: string };

/** Names visible elements without holding on to them, so it stays good when the page redraws. */
export class Locator {
  constructor(
    private readonly app: App,
    private readonly steps: Step[],
  ) {}

  find(css: string, name?: string): Locator {
    return new Locator(this.app, [...this.steps, { css, name: name ?? null }]);
  }

  /** A button, tab, menu item or option, by what it says. */
  button(name: string): Locator {
    return this.find("button, [role=button], [role=tab], [role^=menuitem], [role=option]", name);
  }

  /** A text field, by its `aria-label`. */
  field(label: string): Locator {
    return this.find(`:is(input, textarea, [role=textbox])[aria-label="${label}"]`);
  }

  async count(): Promise<number> {
    return (await this.look(false)).length;
  }

  /** The text of each match, now. Use it with `expect.poll`. */
  async texts(): Promise<string[]> {
    return (await this.look(false)).map((found) => found.text);
  }

  async text(): Promise<string> {
    return (await this.first()).text;
  }

  async value(): Promise<string> {
    return (await this.first()).value;
  }

  async attribute(name: string): Promise<string | undefined> {
    return (await this.first()).attributes[name];
  }

  async appears(): Promise<void> {
    await this.first();
  }

  async disappears(): Promise<void> {
    await until(`${this.describe()} to go`, async () => (await this.count()) === 0);
  }

  /** The middle of the first match, once it is enabled, uncovered and at rest. */
  async point(): Promise<Point> {
    let before: Point | null | undefined;
    return until(`${this.describe()} to take a click`, async () => {
      const now = (await this.look(true))[0]?.point;
      const atRest = now && now.x === before?.x && now.y === before.y;
      before = now;
      return atRest ? now : null;
    });
  }

  async click(how: Click = {}): Promise<void> {
    await this.app.clickAt(await this.point(), how);
  }

  /** Replaces what the field holds, by keyboard. */
  async fill(text: string): Promise<void> {
    await this.click();
    await this.app.press("Ctrl+a", "Backspace");
    await this.app.type(text);
  }

  private first(): Promise<Found> {
    return until(this.describe(), async () => (await this.look(false))[0]);
  }

  private look(toClick: boolean): Promise<Found[]> {
    return this.app.run(lookInPage, this.steps, toClick);
  }

  private describe(): string {
    return this.steps.map(({ css, name }) => (name === null ? css : `${css} “${name}”`)).join(" › ");
  }
}

function lookInPage(steps: Step[], toClick: boolean): Found[] {
  const textOf = (element: Element) => (element instanceof HTMLElement ? element.innerText : element.textContent);
  const namesOf = (element: Element) =>
    [element.getAttribute("aria-label") ?? "", textOf(element)].map((name) => name.replace(/\s+/g, " ").trim());
  let matches: Element[] = [document.documentElement];
  for (const { css, name } of steps) {
    matches = matches.flatMap((scope) => [...scope.querySelectorAll(css)]).filter((e) => e.getClientRects().length > 0);
    if (name === null) continue;
    const exact = matches.filter((element) => namesOf(element).includes(name));
    matches = exact.length > 0 ? exact : matches.filter((e) => namesOf(e).some((text) => text.includes(name)));
  }
  const pointOf = (element: Element): Point | null => {
    const box = element.getClientRects()[0];
    if (!box || element.matches(":disabled, [aria-disabled=true]")) return null;
    const point = { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
    if (element.contains(document.elementFromPoint(point.x, point.y))) return point;
    element.scrollIntoView({ block: "center", inline: "nearest" });
    return null;
  };
  return matches.map((element, index) => ({
    text: textOf(element),
    value: "value" in element ? String(element.value) : textOf(element),
    attributes: Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
    point: toClick && index === 0 ? pointOf(element) : null,
  }));
}
