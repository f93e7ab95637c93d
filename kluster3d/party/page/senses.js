// The pull, as a hum and as a tremble. Only Android's browsers vibrate.

const TREMBLE_EVERY_MS = 120;

export class Senses {
  #audio = null;
  #hum = null;
  #loudness = null;
  #strain = 0;

  constructor() {
    // A browser allows sound only after a touch.
    document.addEventListener("pointerup", () => this.#wake());
    setInterval(() => this.#strain > 0.05 && this.buzz(Math.round(5 + 60 * this.#strain)), TREMBLE_EVERY_MS);
  }

  feel(strain) {
    this.#strain = strain;
    if (!this.#audio) return;
    const now = this.#audio.currentTime;
    this.#loudness.gain.setTargetAtTime(0.25 * strain, now, 0.04);
    this.#hum.frequency.setTargetAtTime(220 + 260 * strain, now, 0.04);
  }

  buzz(pattern) {
    if (this.#audio) navigator.vibrate?.(pattern);
  }

  #wake() {
    if (!this.#audio) {
      this.#audio = new AudioContext();
      this.#hum = new OscillatorNode(this.#audio, { type: "triangle" });
      this.#loudness = new GainNode(this.#audio, { gain: 0 });
      this.#hum.connect(this.#loudness).connect(this.#audio.destination);
      this.#hum.start();
    }
    this.#audio.resume();
  }
}
