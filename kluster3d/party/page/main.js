// Ties the line, the screens, the board and the hand together.

import { Board } from "./board.js";
import { Hand } from "./hand.js";
import { Line } from "./line.js";
import { part, say, showJoin, showMessage, showResult, showTable, showVote, useWords } from "./screens.js";
import { Senses } from "./senses.js";

const TWIST_DEGREES = 15;

let state = null;
let table = null;
let isDrawingDue = false;

const senses = new Senses();
const board = new Board(part("board"));
const line = new Line(hear, lineChanged);
const act = (message) => line.send({ ...message, turn: state.turn });
const hand = new Hand(board, part("pad"), act, drawSoon);

function hear(news) {
  if (news.words) useWords(news.words);
  if (news.refusal) part("refusal").textContent = say(news.refusal);
  if (news.farewell) {
    state = null;
    senses.feel(0);
    showMessage(say(news.farewell));
  }
  if ("table" in news) table = news.table;
  if (news.state) follow(news.state);
  if (news.state || news.table) drawSoon();
}

function follow(next) {
  const before = state;
  state = next;
  if (!state.hand) {
    hand.reset(null);
  } else if (!hand.aim || state.turn !== before?.turn) {
    hand.reset(state.hand.ghost.at.slice(0, 2));
    senses.buzz([60, 60, 60]);
  }
  if (state.hand?.touches && !before?.hand?.touches) senses.buzz(30);
  if (state.fault && !before?.fault) senses.buzz(250);
  senses.feel(state.hand?.strain ?? 0);
}

function lineChanged(isOpen) {
  part("lost").hidden = isOpen;
  if (isOpen) return;
  hand.reset(null);
  senses.feel(0);
}

function drawSoon() {
  if (!isDrawingDue) requestAnimationFrame(draw);
  isDrawingDue = true;
}

function draw() {
  isDrawingDue = false;
  switch (state?.screen) {
    case "join":
      return showJoin(state, join);
    case "lobby":
      return showMessage(say("welcome", state.name), say("lookUp"));
    case "vote":
      return showVote(state, (ruling) => line.send({ do: "vote", ruling }));
    case "over":
      return showResult(state);
    case "table":
      showTable(state, hand, (stone) => act({ do: "choose", stone }));
      if (table && !hand.isTouched) board.fit(table, state.turned);
      if (table) board.draw(table, state, hand.movesCord ? null : hand.aim);
  }
}

function join(name) {
  if (name.trim()) line.send({ do: "join", name: name.trim() });
}

part("join").addEventListener("submit", (event) => {
  event.preventDefault();
  join(part("name").value);
});

const taps = {
  flip: () => act({ do: "flip" }),
  stand: () => act({ do: "stand" }),
  feel: () => act({ do: "feel" }),
  left: () => act({ do: "twist", degrees: TWIST_DEGREES }),
  right: () => act({ do: "twist", degrees: -TWIST_DEGREES }),
  snap: () => act({ do: "call", call: "snap" }),
  safe: () => act({ do: "call", call: "safe" }),
  dispute: () => act({ do: "dispute" }),
  cord: () => {
    hand.movesCord = !hand.movesCord && !hand.isPressed;
    drawSoon();
  },
};
for (const [id, tap] of Object.entries(taps)) part(id).addEventListener("click", tap);
addEventListener("resize", drawSoon);
