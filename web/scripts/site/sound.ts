// Sounds, synthesised so that the program carries no recordings.

import { preference } from "./preferences.ts";

export type Sound =
  "move" | "capture" | "check" | "refused" | "low-time" | "notice" | "end" | "win";

interface Tone {
  hertz: number;
  volume: number;
  /** Seconds until the tone has died away. */
  length: number;
  /** Seconds before it starts. */
  delay: number;
}

/** A struck wooden disc: a few inharmonic partials that die quickly. */
function knock(hertz: number, volume: number, delay = 0): Tone[] {
  return [
    { hertz: hertz * 0.37, volume: volume * 0.7, length: 0.1, delay },
    { hertz, volume, length: 0.07, delay },
    { hertz: hertz * 2.31, volume: volume * 0.5, length: 0.04, delay },
    { hertz: hertz * 4.17, volume: volume * 0.3, length: 0.02, delay },
  ];
}

function chime(hertz: number, delay = 0, length = 0.6): Tone[] {
  return [
    { hertz, volume: 0.14, length, delay },
    { hertz: hertz * 2.76, volume: 0.03, length: length / 2, delay },
  ];
}

const sounds: Record<Sound, Tone[]> = {
  move: knock(620, 0.3),
  capture: [...knock(980, 0.3), ...knock(520, 0.36, 0.07)],
  check: [...knock(620, 0.3), ...chime(1175, 0.05)],
  refused: knock(240, 0.25),
  "low-time": [...chime(1568, 0, 0.15), ...chime(1568, 0.18, 0.15)],
  notice: [...chime(784), ...chime(1047, 0.12)],
  end: [...chime(587, 0.25, 1), ...chime(784, 0.42, 1), ...chime(880, 0.59, 1.4)],
  win: [
    ...[587, 659, 784, 880, 988].flatMap((hertz, index) => chime(hertz, 0.25 + index * 0.11)),
    ...chime(1175, 0.9, 1.8),
    ...chime(784, 0.9, 1.8),
  ],
};

// A sound that the browser held back for longer than this no longer belongs to anything.
const stalenessMilliseconds = 1000;

let context: AudioContext | undefined;

/**
 * Has each tap, click or key wake the sound. An iPhone allows that only as a finger lifts, and puts
 * the sound back to sleep whenever the screen locks.
 */
export function unlockSound(): void {
  const wake = () => {
    if (preference("sound") === "on") {
      context ??= new AudioContext();
      context.resume().catch(staySilent);
    }
  };
  addEventListener("pointerup", wake, { capture: true });
  addEventListener("keydown", wake, { capture: true });
}

export function playSound(sound: Sound): void {
  // Some browsers also count the press that led to this page.
  const isAllowed = context !== undefined || navigator.userActivation?.hasBeenActive;
  if (preference("sound") === "off" || !isAllowed) {
    return;
  }
  // Lets tests, which cannot listen, see what was played.
  document.documentElement.dataset.lastSound = sound;
  context ??= new AudioContext();
  playWhenAwake(context, sounds[sound]).catch(staySilent);
}

function staySilent(): void {
  // A phone refuses sound during a call, which is no fault of the page.
}

async function playWhenAwake(audio: AudioContext, tones: Tone[]): Promise<void> {
  const askedAt = Date.now();
  await audio.resume();
  if (Date.now() - askedAt < stalenessMilliseconds) {
    for (const tone of tones) {
      playTone(audio, tone);
    }
  }
}

function playTone(audio: AudioContext, tone: Tone): void {
  const start = audio.currentTime + tone.delay;
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(tone.volume, start + 0.002);
  envelope.gain.exponentialRampToValueAtTime(0.0005, start + tone.length);
  const oscillator = new OscillatorNode(audio, { frequency: tone.hertz });
  oscillator.connect(envelope).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + tone.length);
}
