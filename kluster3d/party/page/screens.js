// Fills the page in from the game's news. Names are only ever set as text.

const SVG = "http://www.w3.org/2000/svg";
const SYMBOLS = "▲■◆◉";

export const part = (id) => document.getElementById(id);

let words = {};

export function useWords(given) {
  words = given;
  document.documentElement.lang = words.language;
  for (const element of document.querySelectorAll("[data-word]")) element.textContent = words[element.dataset.word];
}

export function say(key, name = "", other = "") {
  return (words[key] ?? "").replace(/\{(name|other)\}/g, (_, which) => (which === "name" ? name : other));
}

export function showMessage(heading, text = "", buttons = []) {
  document.body.dataset.screen = "message";
  part("heading").textContent = heading;
  part("words").textContent = text;
  part("choices").replaceChildren(...buttons);
}

export function showJoin(state, join) {
  document.body.dataset.screen = "join";
  part("seats").replaceChildren(...state.seats.map((name) => button(say("playAs", name), () => join(name), true)));
  part("prompt").textContent = say(state.isPlaying ? "orWatch" : "yourName");
}

export function showVote(state, vote) {
  const choice = (ruling) => button(say(ruling), () => vote(ruling), ruling === state.vote);
  showMessage(say("dispute"), say(state.rulings ? "vote" : "voting"), (state.rulings ?? []).map(choice));
}

export function showResult(state) {
  const names = state.winners.map((seat) => state.players[seat].name);
  const heading = say(state.winsCup ? "winsCup" : (["nobodyWins", "wins"][names.length] ?? "win"), names.join(" + "));
  const lines = [
    state.bestCallers.length && say("bestCaller", state.bestCallers.join(", ")),
    state.next && say("nextGame", ...state.next),
    state.isNext && say("youAreNext"),
  ];
  showMessage(state.winsCup ? `🏆 ${heading}` : heading, lines.filter(Boolean).join("\n"));
}

export function showTable(state, hand, choose) {
  document.body.dataset.screen = "table";
  whenChanged("players", [state.players, state.mover], () => state.players.map((player, seat) => chip(player, seat, state)));
  part("status").textContent = (state.seconds === null ? "" : `${state.seconds} s · `) + status(state);
  part("dispute").hidden = !state.mayDispute;
  part("hand").hidden = !state.hand;
  part("calls").hidden = Boolean(state.hand) || state.seat === state.mover;
  if (state.hand) showHand(state.hand, hand, choose);
  for (const call of ["snap", "safe"]) {
    part(call).disabled = !state.mayCall;
    part(call).setAttribute("aria-pressed", state.call === call);
  }
  const last = state.lastPoints;
  const heading = last === null ? say("points") : `${say(last > 0 ? "right" : "wrong")} ${last > 0 ? "+" : ""}${last}`;
  part("points").textContent = `${heading}\n★ ${state.points}`.replaceAll("-", "−");
  part("points").hidden = !state.points && last === null;
}

function status(state) {
  if (state.hand?.isLowered && !state.hand.isFeeling) return say("steer");
  if (state.hand?.upwards) return say(state.hand.upwards > 0 ? "pushedUp" : "pulledDown");
  if (state.fault && state.fault.seat !== null && !state.hand) {
    return say(state.fault.kind, state.players[state.fault.seat].name);
  }
  if (state.interruption) return say(state.interruption);
  return state.hand ? say("yourTurn") : say("theirTurn", state.players[state.mover].name);
}

function showHand(held, hand, choose) {
  whenChanged("stones", [held.stones, held.chosen], () => held.stones.map((stone) => stoneButton(stone, held, choose)));
  part("feel").setAttribute("aria-pressed", held.isFeeling);
  part("cord").setAttribute("aria-pressed", hand.movesCord);
  const [look, key] = padState(held, hand);
  part("pad").dataset.state = look;
  part("pad").textContent = say(key);
}

function padState(held, hand) {
  if (hand.movesCord) return ["off", "dragCord"];
  if (!held.fits && !held.isLowered) return ["off", "outside"];
  if (held.isFeeling) return [held.isLowered ? "lowering" : "ready", "feeling"];
  if (!held.isLowered) return ["ready", "lower"];
  if (held.grip === "steady") return ["down", "letGo"];
  return held.touches ? ["down", "touching"] : ["lowering", "lowering"];
}

// A button that is replaced between a touch and its end is never clicked, so a list is built only when it changes.
function whenChanged(id, values, build) {
  const text = JSON.stringify(values);
  if (part(id).shown !== text) part(id).replaceChildren(...build());
  part(id).shown = text;
}

function chip(player, seat, state) {
  const item = document.createElement("li");
  item.style.color = player.colour;
  item.setAttribute("aria-current", seat === state.mover);
  item.appendChild(document.createElement("span")).textContent = `${SYMBOLS[seat]} ${player.name}`;
  item.appendChild(document.createElement("b")).textContent = player.stones;
  return item;
}

function stoneButton(stone, held, choose) {
  const made = button("", () => choose(stone.id), stone.id === held.chosen);
  const picture = made.appendChild(document.createElementNS(SVG, "svg"));
  picture.setAttribute("viewBox", "-14 -14 28 28");
  picture.appendChild(document.createElementNS(SVG, "polygon")).setAttribute("points", stone.outline.join(" "));
  return made;
}

function button(label, act, isLit) {
  const made = document.createElement("button");
  made.type = "button";
  made.textContent = label;
  made.setAttribute("aria-pressed", isLit);
  made.addEventListener("click", act);
  return made;
}
