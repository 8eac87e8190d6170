import type { Attachment } from "svelte/attachments";

/**
 * Shows a dialog as a modal, and gives the keyboard back afterwards.
 * Escape or a press outside asks to close it, unless it holds work that would be lost.
 */
export function modal(onclose: () => void, holdsWork = () => false): Attachment<HTMLDialogElement> {
  return (dialog) => {
    const opener = document.activeElement;
    dialog.tabIndex = -1;
    dialog.showModal();
    (dialog.querySelector<HTMLElement>("[data-autofocus]") ?? dialog).focus();
    // A browser may refuse to let `cancel` be prevented twice in a row, so the key is stopped first.
    dialog.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && holdsWork()) event.preventDefault();
    });
    dialog.addEventListener("cancel", (event) => {
      event.preventDefault();
      if (!holdsWork()) onclose();
    });
    dialog.addEventListener("mousedown", (event) => {
      if (event.target !== dialog) return;
      event.preventDefault();
      if (!holdsWork()) onclose();
    });
    return () => {
      dialog.close();
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  };
}
