// Turns touches into the hand's movements. One finger aims on the table, and a thumb on the pad lowers the stone.

import { FINGER_BELOW_PX } from "./board.js";

const FINE = 0.4; // of a finger's movement, once the stone is going down
const AIM_EVERY_MS = 16;
const OFF_THE_PAD_PX = 12;

export class Hand {
  aim = null; // in millimetres
  isPressed = false;
  movesCord = false;
  #pinch = null;
  #fingers = new Map(); // where each last was
  #aimedAt = 0;
  #aimTimer = null;

  // `act` sends a message, and `change` says that there is something new to draw.
  constructor(board, pad, act, change) {
    Object.assign(this, { board, pad, act, change });
    this.#follow(board.canvas, this.#touchTable, this.#dragOnTable, this.#leaveTable);
    this.#follow(pad, this.#press, this.#dragOnPad, this.#release);
  }

  get isTouched() {
    return this.#fingers.size > 0;
  }

  // Touches that began before this count for nothing.
  reset(aim) {
    this.aim = aim;
    this.isPressed = this.movesCord = false;
    this.#pinch = null;
    this.#fingers.clear();
  }

  #follow(element, down, move, up) {
    let finger = null;
    const end = (isMeant) => (event) => {
      if (event.pointerId !== finger || !this.#fingers.delete(finger)) return;
      up.call(this, isMeant);
      this.change();
    };
    element.addEventListener("pointerdown", (event) => {
      if (!this.aim || this.#fingers.has(finger)) return;
      finger = event.pointerId;
      element.setPointerCapture(finger);
      this.#fingers.set(finger, [event.clientX, event.clientY]);
      down.call(this, event);
      this.change();
    });
    element.addEventListener("pointermove", (event) => {
      const last = this.#fingers.get(event.pointerId);
      if (!last) return;
      this.#fingers.set(event.pointerId, [event.clientX, event.clientY]);
      move.call(this, event, this.board.onTable(event.clientX - last[0], event.clientY - last[1]));
      this.change();
    });
    element.addEventListener("pointerup", end(true));
    element.addEventListener("pointercancel", end(false)); // The system took the touch, as for a call.
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    // Whatever the style says, Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
    element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  }

  #touchTable(event) {
    if (this.movesCord) {
      this.#pinch = this.board.nearestOnCord(this.board.spotAt(event.clientX, event.clientY));
      if (this.#pinch) this.act({ do: "pinch", at_mm: this.#pinch });
    } else if (!this.isPressed) {
      this.#aimAt(this.board.spotAt(event.clientX, event.clientY - FINGER_BELOW_PX));
    }
  }

  #dragOnTable(event, moved) {
    if (this.#pinch) {
      this.#pinch = shifted(this.#pinch, moved, 1);
      this.#sendAim();
    } else if (!this.movesCord) {
      this.#aimAt(shifted(this.aim, moved, this.isPressed ? FINE : 1));
    }
  }

  #leaveTable(isMeant) {
    if (!this.#pinch) return;
    this.#letGo(isMeant);
    this.#pinch = null;
    this.movesCord = false;
    this.#sendAim();
  }

  #press() {
    if (this.#pinch) return;
    this.movesCord = false;
    this.isPressed = true;
    this.act({ do: "lower", at_mm: this.aim });
  }

  #dragOnPad(event, moved) {
    const box = this.pad.getBoundingClientRect();
    const beyond = Math.max(box.left - event.clientX, event.clientX - box.right, box.top - event.clientY);
    if (beyond > OFF_THE_PAD_PX) this.#release(false);
    if (this.isPressed) this.#aimAt(shifted(this.aim, moved, FINE));
  }

  #release(isMeant) {
    if (this.isPressed) this.#letGo(isMeant);
    this.isPressed = false;
  }

  #letGo(isMeant) {
    this.act({ do: "aim", at_mm: this.#pinch ?? this.aim });
    this.act({ do: isMeant ? "release" : "lift" });
  }

  #aimAt(spot) {
    this.aim = spot;
    this.#sendAim();
  }

  // A fast screen reports more touches than the game will take.
  #sendAim() {
    clearTimeout(this.#aimTimer);
    const wait = this.#aimedAt + AIM_EVERY_MS - performance.now();
    if (wait > 0) {
      this.#aimTimer = setTimeout(() => this.#sendAim(), wait);
    } else if (this.aim) {
      this.#aimedAt = performance.now();
      this.act({ do: "aim", at_mm: this.#pinch ?? this.aim });
    }
  }
}

function shifted(spot, moved, share) {
  return [spot[0] + moved[0] * share, spot[1] + moved[1] * share];
}
