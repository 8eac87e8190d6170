import type { Attachment } from "svelte/attachments";

/** Shows a dialog as a modal that Escape or a press outside asks to close, and gives the keyboard back afterwards. */
export function modal(onclose: () => void): Attachment<HTMLDialogElement> {
  return (dialog) => {
    const opener = document.activeElement;
    dialog.tabIndex = -1;
    dialog.showModal();
    (dialog.querySelector<HTMLElement>("[data-autofocus]") ?? dialog).focus();
    dialog.addEventListener("cancel", (event) => {
      event.preventDefault();
      onclose();
    });
    dialog.addEventListener("mousedown", (event) => {
      if (event.target !== dialog) return;
      event.preventDefault();
      onclose();
    });
    return () => {
      dialog.close();
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  };
}
