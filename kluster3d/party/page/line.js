// The line to the game. It comes back by itself after a locked screen or a lost connection.

const PING_MS = 330;
const RETRY_MS = 700;
const SILENT_MS = 4000;
const STORED_KEY = "kluster3d";

export class Line {
  #socket = null;
  #heardAt = 0;
  #isDismissed = false;

  // `hear` gets each piece of news, and `change` whether the line is open.
  constructor(hear, change) {
    this.hear = hear;
    this.change = change;
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#drop() : this.#open()));
    setInterval(() => this.#keepAlive(), PING_MS);
    setInterval(() => this.#open(), RETRY_MS);
    this.#open();
  }

  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #open() {
    if (this.#socket || this.#isDismissed || document.hidden) return;
    const socket = new WebSocket(`ws://${location.host}${location.pathname}line`);
    this.#socket = socket;
    this.#heardAt = performance.now();
    socket.onopen = () => {
      this.send({ do: "hello", languages: navigator.languages.slice(0, 5), key: storedKey() });
      this.change(true);
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#drop();
  }

  #receive(news) {
    this.#heardAt = performance.now();
    if (news.key) {
      // With its own key in its address, the page keeps its seat when it is loaded again.
      history.replaceState(null, "", `/${news.key}/`);
      storeKey(news.key);
    }
    if (news.farewell) this.#isDismissed = true;
    this.hear(news);
  }

  #keepAlive() {
    // A line that the network has silently lost never closes by itself.
    if (performance.now() - this.#heardAt > SILENT_MS) this.#drop();
    this.send({ do: "ping" });
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
    this.#socket.close();
    this.#socket = null;
    if (!this.#isDismissed) this.change(false);
  }
}

// A browser may forbid storage. The key in the address then still serves.
function storedKey() {
  try {
    return localStorage.getItem(STORED_KEY);
  } catch {
    return null;
  }
}

function storeKey(key) {
  try {
    localStorage.setItem(STORED_KEY, key);
  } catch {
    return;
  }
}
