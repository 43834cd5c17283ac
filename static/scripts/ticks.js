// The dashboard's ticks. They say whom the next move is for, and go once it is made.
import { findAll, findOne } from "./page.js";

/** Those with this trait among the ticked. With nobody ticked, those who have both it and the `usual` trait. */
export function pickedWith(trait, usual) {
  const among = findOne(".pick:checked") ? ".pick:checked" : `.pick[data-has~=${usual}]`;
  return findAll(`${among}[data-has~=${trait}]`).map((box) => box.value);
}

export function tickAll(trait) {
  for (const box of findAll(".pick")) box.checked = box.matches(`[data-has~=${trait}]`);
}

export const untick = () => tickAll("none");
