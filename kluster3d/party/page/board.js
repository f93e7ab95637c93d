// Draws the table from above. Its lengths are in millimetres, with y upwards.

export const FINGER_BELOW_PX = 64; // The stone is this far above the finger that aims it.
const PINCHED_WITHIN_PX = 44;
const MARGIN_MM = 14;
const CARRY_MM = 120;
const ARROWS_FROM = [0.006, 0.05, 0.15]; // of pull, in the stone's own weights
const INK = "#faf3eb";
const CAUTION = "#ffd140";

export class Board {
  scale = 1; // pixels to a millimetre
  #origin = [0, 0];
  #reach = null;
  #turned = 0; // the angle of the way on the table that is to the right on the screen
  #cord = [];

  constructor(canvas) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
  }

  // Returns the spot of the table under a point of the screen.
  spotAt(x, y) {
    const box = this.canvas.getBoundingClientRect();
    return this.onTable(x - box.left - this.#origin[0], y - box.top - this.#origin[1]);
  }

  // Returns a movement on the screen as one on the table.
  onTable(right, down) {
    return turn([right / this.scale, -down / this.scale], this.#turned);
  }

  // Returns the cord's joint that is nearest to a spot, if one is within a finger's reach.
  nearestOnCord([x, y]) {
    const away = (joint) => Math.hypot(joint[0] - x, joint[1] - y);
    const near = this.#cord.filter((joint) => away(joint) * this.scale < PINCHED_WITHIN_PX);
    return near.sort((one, other) => away(one) - away(other))[0] ?? null;
  }

  // The view is fitted anew only between touches, so that nothing shifts under a finger.
  fit(table, turned) {
    this.#turned = turned;
    const points = table.cord.length ? table.cord : [[-150, -150], [150, 150]];
    const along = (axis) => points.map((point) => turn(point, -turned)[axis]);
    this.#reach = [0, 1].map((axis) => [Math.min(...along(axis)) - MARGIN_MM, Math.max(...along(axis)) + MARGIN_MM]);
  }

  draw(table, state, aim) {
    if (!this.#reach) this.fit(table, state.turned);
    this.#cord = table.cord;
    this.#begin();
    this.#trace(table.cord, [0, 0]);
    this.#paint("#ffffff12", "#f37712", 4);
    for (const stone of table.stones) this.#stone(stone);
    for (const at of state.shivering) this.#ring(at, 15, CAUTION, 1, [2, 3]);
    const colour = state.players[state.mover].colour;
    if (state.hand && aim) this.#aim(state.hand, aim, colour);
    if (state.held) this.#held(state.held, colour);
    if (state.hand?.pinch) this.#ring(state.hand.pinch, 7, INK, 1.5);
  }

  #begin() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const ratio = Math.min(devicePixelRatio, 2);
    this.canvas.width = width * ratio;
    this.canvas.height = height * ratio;
    const [[left, right], [bottom, top]] = this.#reach;
    const usable = height - FINGER_BELOW_PX / 2;
    this.scale = Math.max(0.01, Math.min(width / (right - left), usable / (top - bottom)));
    this.#origin = [(width - (left + right) * this.scale) / 2, (usable + (bottom + top) * this.scale) / 2];
    const zoom = this.scale * ratio;
    this.pen.setTransform(zoom, 0, 0, -zoom, this.#origin[0] * ratio, this.#origin[1] * ratio);
    this.pen.rotate(-this.#turned);
    this.pen.lineJoin = this.pen.lineCap = "round";
  }

  #stone({ at, outline, stands }) {
    const [x, y] = turn([1, -1], this.#turned); // away from the light
    const shadow = stands ? 3.5 : 1.5;
    this.#trace(outline, [at[0] + shadow * x, at[1] + shadow * y]);
    this.#paint("#00000055");
    const sheen = this.pen.createLinearGradient(at[0] - 9 * x, at[1] - 9 * y, at[0] + 9 * x, at[1] + 9 * y);
    sheen.addColorStop(0, stands ? "#8d929c" : "#e2e5ea");
    sheen.addColorStop(1, stands ? "#2c2e33" : "#6f737c");
    this.#trace(outline, at);
    this.#paint(sheen, stands ? INK : "#2c2e33", 0.7);
  }

  // A ring round the stone closes in as it comes down.
  #held(stone, colour) {
    const height = Math.min(1, stone.at[2] / CARRY_MM);
    this.pen.globalAlpha = 1 - 0.6 * height;
    this.#stone(stone);
    this.#ring(stone.at, 14 + 12 * height, colour, 1.3);
    this.pen.globalAlpha = 1;
  }

  // The outline is drawn at the finger's own aim, so that it never lags.
  #aim(hand, aim, colour) {
    this.#trace(hand.ghost.outline, aim);
    this.#paint(null, hand.fits ? colour : "#ff6b57", 1.2, hand.fits ? [] : [2, 2.5]);
    if (!hand.pull) return;
    if (hand.strain) this.#ring(aim, 19, CAUTION, 0.6 + 2.4 * hand.strain, [3, 4]);
    const [heading, pull] = hand.pull;
    ARROWS_FROM.filter((least) => pull >= least).forEach((_, index) => {
      const point = (far, aside) => turn([far, aside], heading);
      const far = 24 + 6 * index;
      this.#trace([point(far, 5), point(far + 5, 0), point(far, -5)], aim, false);
      this.#paint(null, CAUTION, 2.2);
    });
  }

  #ring(at, radius, colour, width, dashes) {
    this.pen.beginPath();
    this.pen.arc(at[0], at[1], radius, 0, 2 * Math.PI);
    this.#paint(null, colour, width, dashes);
  }

  #trace(points, [x, y], isClosed = true) {
    this.pen.beginPath();
    for (const point of points) this.pen.lineTo(x + point[0], y + point[1]);
    if (isClosed) this.pen.closePath();
  }

  #paint(fill, stroke, width, dashes = []) {
    const pen = this.pen;
    if (fill) {
      pen.fillStyle = fill;
      pen.fill();
    }
    if (stroke) {
      pen.strokeStyle = stroke;
      pen.lineWidth = width;
      pen.setLineDash(dashes);
      pen.stroke();
    }
  }
}

function turn([x, y], angle) {
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
}
