<!-- @component A part too long to lay out whole. CodeMirror draws only what is in view, even within one huge line. -->
<script lang="ts">
  import { Compartment, EditorState, RangeSetBuilder } from "@codemirror/state";
  import { Decoration, EditorView } from "@codemirror/view";
  import { onMount } from "svelte";
  import { replaceText } from "../code/text";
  import type { Segment } from "../host";

  let { segments, label }: { segments: Segment[]; label: string } = $props();

  const look = EditorView.theme({
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { overflow: "visible", fontFamily: "inherit", lineHeight: "inherit" },
    ".cm-content, .cm-line": { padding: "0" },
  });
  const sources = new Compartment();
  let parent: HTMLElement;
  let view: EditorView;
  let shown: Segment[] = [];

  export function show(offset: number) {
    view.dispatch({
      effects: EditorView.scrollIntoView(Math.min(offset, view.state.doc.length), { yMargin: 24 }),
    });
  }

  onMount(() => {
    const extensions = [
      look,
      sources.of([]),
      EditorView.lineWrapping,
      EditorView.editable.of(false),
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ "aria-label": label }),
    ];
    view = new EditorView({ parent, extensions });
    return () => view.destroy();
  });

  $effect(() => {
    // Most previews differ in another part only.
    const isShown = ({ text, source }: Segment, index: number) =>
      text === shown[index]?.text && source === shown[index].source;
    if (segments.length === shown.length && segments.every(isShown)) return;
    shown = segments;
    const marks = new RangeSetBuilder<Decoration>();
    let text = "";
    for (const { text: own, source, isMarkup } of segments) {
      const from = text.length;
      text += own.replaceAll("\r", "");
      const attributes = { class: isMarkup ? "markup" : "", "data-source": source ?? "" };
      if (text.length > from) marks.add(from, text.length, Decoration.mark({ attributes }));
    }
    const effects = sources.reconfigure(EditorView.decorations.of(marks.finish()));
    view.dispatch({ changes: replaceText(view.state, text).changes, effects });
  });
</script>

<div bind:this={parent}></div>
