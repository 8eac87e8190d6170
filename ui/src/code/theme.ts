import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView, highlightSpecialChars } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: "700" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: tags.strikethrough, textDecoration: "line-through" },
  { tag: [tags.link, tags.url], color: "var(--task-text)" },
  { tag: [tags.monospace, tags.string, tags.number], color: "var(--context-text)" },
  { tag: [tags.processingInstruction, tags.comment, tags.contentSeparator], color: "var(--text-muted)" },
  { tag: [tags.variableName, tags.brace], color: "var(--template-text)", fontWeight: "600" },
  { tag: [tags.keyword, tags.typeName], color: "var(--task-text)", fontWeight: "600" },
]);

const control = {
  height: "24px",
  margin: "0",
  padding: "0 8px",
  border: "1px solid var(--line)",
  borderRadius: "var(--radius)",
  background: "var(--surface)",
  font: "12px var(--font)",
};

const layout = EditorView.theme({
  "&": { minWidth: "0", fontSize: "12px" },
  "&.cm-focused, .cm-content:focus-visible": { outline: "none" },
  // Lines wrap, yet WebKit would keep room for a scrollbar that it needed only for a moment.
  ".cm-scroller": {
    overflow: "hidden auto",
    fontFamily: "var(--font-mono)",
    fontVariantLigatures: "none",
    lineHeight: "20px",
  },
  ".cm-content": { padding: "8px 0", caretColor: "var(--text)" },
  ".cm-line": { padding: "0 14px 0 8px" },
  ".cm-gutters": { border: "none", background: "none", color: "var(--text-muted)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "30px", padding: "0 6px 0 8px" },
  ".cm-placeholder": { color: "var(--text-muted)" },
  ".cm-specialChar": { color: "var(--danger)" },
  ".cm-tooltip": {
    maxWidth: "480px",
    border: "1px solid var(--line)",
    borderRadius: "8px",
    background: "var(--surface-raised)",
    boxShadow: "var(--shadow)",
    color: "var(--text)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": {
    maxHeight: "224px",
    padding: "4px",
    font: "12px var(--font-mono)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": {
    padding: "4px 8px",
    borderRadius: "5px",
    lineHeight: "16px",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: "var(--selected)",
    color: "inherit",
  },
  ".cm-completionMatchedText": { color: "var(--accent)", fontWeight: "700", textDecoration: "none" },
  ".cm-completionDetail": { marginLeft: "12px", color: "var(--text-muted)", font: "12px var(--font)" },
  ".cm-diagnostic": { padding: "6px 10px", border: "none", font: "12px/1.45 var(--font)" },
  // WebKit drops the `text-decoration` shorthand if it has a style or a colour.
  ".cm-lintRange": {
    paddingBottom: "0",
    textDecorationLine: "underline",
    textDecorationStyle: "wavy",
    textDecorationSkipInk: "none",
    textUnderlineOffset: "3px",
  },
  ".cm-lintRange-error": { backgroundImage: "none", textDecorationColor: "var(--danger)" },
  ".cm-lintRange-warning": { backgroundImage: "none", textDecorationColor: "var(--warning)" },
  ".cm-searchMatch": { background: "var(--plan-fill)", outline: "1px solid var(--plan)" },
  ".cm-searchMatch-selected": { background: "var(--text-selection)" },
  ".cm-panels": { zIndex: "1", background: "var(--surface-sunken)", color: "inherit" },
  ".cm-panels.cm-panels-top": { borderBottom: "1px solid var(--line)" },
  ".cm-panel.cm-search": { display: "flex", flexWrap: "wrap", gap: "4px", padding: "6px 32px 6px 14px" },
  ".cm-panel.cm-search br, .cm-panel.cm-search label, .cm-panel.cm-search [name=select]": { display: "none" },
  ".cm-panel.cm-search .cm-textfield": { ...control, flex: "1 1 100px", minWidth: "0" },
  ".cm-panel.cm-search .cm-button": { ...control, textTransform: "capitalize" },
  ".cm-panel.cm-search [name=close]": { top: "6px", right: "12px", fontSize: "16px" },
});

/** How text looks wherever the window shows it in CodeMirror. */
export const look = [layout, syntaxHighlighting(colours), highlightSpecialChars(), EditorView.lineWrapping];
