import { markdownKeymap, markdownLanguage } from "@codemirror/lang-markdown";
import { keymap } from "@codemirror/view";

/** The bare language: the package's `markdown()` would bring parsers for HTML, CSS and JavaScript along. */
export const markdown = [markdownLanguage, keymap.of(markdownKeymap)];
