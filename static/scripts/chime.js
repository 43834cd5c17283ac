// A buzz and a soft sound, once for each new thing that waits for this person.
import { findOne, seatId } from "./page.js";
import { shelf } from "./shelf.js";

const NOTES_HZ = [659, 880];
const NOTE_GAP_S = 0.14;
const NOTE_S = 0.7;
const BUZZ_MS = [90, 70, 90];
const MOST_REMEMBERED = 200;

const kept = shelf("chime");
const isOn = () => !kept.get("choice")?.off;
// The shelf forgets what has not been put there for a month.
if (!isOn()) kept.put("choice", { off: true });

let audio = null;
let known = { seat: null, needs: [] };

/** A browser lets a page make sound only after a tap or a key, and iOS takes that back whenever the phone sleeps. */
function unlock() {
  if (!isOn() || !seatId() || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") return audio.resume().catch(() => {});
}

function play(hz, at) {
  const tone = new OscillatorNode(audio, { frequency: hz });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, at);
  volume.gain.linearRampToValueAtTime(0.15, at + 0.015);
  volume.gain.exponentialRampToValueAtTime(0.001, at + NOTE_S);
  tone.connect(volume).connect(audio.destination);
  tone.start(at);
  tone.stop(at + NOTE_S);
}

/** Returns whether the device could do either. */
function ring() {
  const sounds = audio?.state === "running";
  if (sounds) NOTES_HZ.forEach((hz, index) => play(hz, audio.currentTime + index * NOTE_GAP_S));
  return (audio && navigator.vibrate?.(BUZZ_MS)) || sounds;
}

/** `needs` has a key for each thing that waits. `quietly` is for what this person has just brought about. */
export function followNeeds(needs, { quietly }) {
  const seat = seatId();
  // Another tab may have rung for them already.
  const rung = kept.get(seat)?.needs ?? [];
  const fresh = seat === known.seat ? needs.filter((key) => !known.needs.includes(key) && !rung.includes(key)) : [];
  known = { seat, needs };
  const settled = fresh.length && isOn() && (quietly || ring()) ? fresh : [];
  const stillRung = rung.filter((key) => needs.includes(key));
  if (settled.length || stillRung.length < rung.length) {
    kept.put(seat, { needs: [...stillRung, ...settled].slice(-MOST_REMEMBERED) });
  }
  showChoice();
}

function showChoice() {
  findOne("#chime")?.setAttribute("aria-checked", isOn());
}

document.addEventListener("keydown", unlock);
document.addEventListener("click", async ({ target }) => {
  const isSwitch = target.closest("#chime");
  if (isSwitch) kept.put("choice", { off: isOn() });
  showChoice();
  await unlock();
  if (isSwitch && isOn()) ring();
});
window.addEventListener("storage", showChoice);
