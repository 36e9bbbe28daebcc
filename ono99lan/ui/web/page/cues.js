// The game's sounds, and the buzz for your turn. The screen shows each too, for many phones have neither.
import { settings } from "./identity.js";

/**
 * Each has its wave, its volume, the seconds between its notes, how long each rings, and their pitches in hertz.
 * @type {Record<string, [OscillatorType, number, number, number, number[]]>}
 */
const SOUNDS = {
  turn: ["sine", 0.25, 0.12, 0.35, [660, 990]],
  deal: ["triangle", 0.1, 0.07, 0.05, [420, 470, 520, 590]],
  play: ["triangle", 0.12, 0, 0.07, [280]],
  reverse: ["sine", 0.12, 0.055, 0.1, [440, 587, 784, 587, 440]],
  double: ["square", 0.05, 0.13, 0.09, [196, 262]],
  over: ["sawtooth", 0.07, 0.17, 0.3, [311, 277, 233, 175]],
  win: ["triangle", 0.18, 0.11, 0.45, [523, 659, 784, 1047, 784, 1047]],
};

/** @type {AudioContext | null} */
let audio = null;

// Sound may start only from a tap, and a locked screen stops it again.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (settings.sound && !audio && "AudioContext" in window) audio = new AudioContext();
    audio?.resume().catch(() => {});
  });
}

/** @param {string} name */
export function sound(name, after = 0) {
  if (!settings.sound || audio?.state !== "running") return;
  const [type, loudness, gap, length, notes] = SOUNDS[name];
  for (const [note, hertz] of notes.entries()) {
    const start = audio.currentTime + after + note * gap;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.type = type;
    tone.frequency.value = hertz;
    volume.gain.setValueAtTime(loudness, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

export function cueTurn() {
  if (settings.sound && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([90, 60, 90]);
  // After the sound of the card before.
  sound("turn", 0.2);
}
