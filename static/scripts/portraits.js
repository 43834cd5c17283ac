// A picture is sent as soon as it is chosen. It is too large for the outbox, so it is not kept to be sent again.
import { announce, clearNotice, notify } from "./alerts.js";
import { UNANSWERED, enqueue, request } from "./requests.js";
import { swap } from "./swapping.js";

function send(input, photo) {
  const { upload, most, tooLarge } = input.dataset;
  if (photo.size > Number(most)) return notify(tooLarge);
  const around = input.closest("div[id]");
  around.setAttribute("aria-busy", "true");
  clearNotice();
  announce("Sending the picture.");
  return enqueue(async () => {
    const reply = await request("POST", upload, [["photo", photo]]);
    around.removeAttribute("aria-busy");
    if (UNANSWERED.includes(reply.status)) notify("The picture could not be sent. Choose it again in a moment.");
    else swap(reply);
  });
}

document.addEventListener("change", async ({ target: input }) => {
  if (!input.dataset.upload || !input.files.length) return;
  await send(input, input.files[0]);
  input.value = ""; // So that the same file can be chosen again.
});
