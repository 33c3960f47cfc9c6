// The core's worker. It loads at its first message, unless it is stored already. Requests wait, in order, until it has.
let begin;
const app = new Promise((resolve) => (begin = resolve)).then(async () => {
  const module_or_path = fetch("./uttt_web_bg.wasm");
  const core = await import("./uttt_web.js");
  await core.default({ module_or_path });
  return core.CoreWorker.start();
});
app.catch(() => postMessage(JSON.stringify({ type: "unavailable", problem: { code: "partMissing" } })));
// A first message reaches a worker only once the page has a moment, which is long after it could have begun.
if (self.name == "stored-core") begin();
onmessage = ({ data }) => {
  begin();
  if (typeof data == "string") return app.then((started) => started.request(data));
  if (data.isOnline) return app.then((started) => started.online());
  sockets.get(data.socket)?.receive(data);
};

// Safari could freeze a worker in a WebSocket's `send` (WebKit bug 287784). So shell.js owns the sockets, and this
// stands in for them, with as much of the interface as the mail and libp2p use.
const sockets = new Map();
let lastSocket = 0;
class PageSocket extends EventTarget {
  // The values of `readyState`.
  static CONNECTING = 0;
  static OPEN = 1;
  static CLOSED = 3;
  readyState = WebSocket.CONNECTING;
  bufferedAmount = 0;
  #id = ++lastSocket;

  constructor(url) {
    super();
    sockets.set(this.#id, this);
    postMessage({ socket: this.#id, call: "open", url });
  }

  send(data) {
    // Bytes are a view of the module's whole memory, which would all be copied.
    postMessage({ socket: this.#id, call: "send", data: data.slice() });
  }

  close() {
    this.#forget();
    postMessage({ socket: this.#id, call: "close" });
  }

  receive({ type, data }) {
    if (type == "open") this.readyState = WebSocket.OPEN;
    if (type == "close") this.#forget();
    const event = new MessageEvent(type, { data });
    this[`on${type}`]?.(event);
    this.dispatchEvent(event);
  }

  #forget() {
    this.readyState = WebSocket.CLOSED;
    sockets.delete(this.#id);
  }
}

// libp2p looks at what is unsent only every 100 ms, and would wait for that at each step of its handshake.
class OwnSocket extends WebSocket {
  bufferedAmount = 0;
}

// shell.js says so through this worker's name.
self.isServedByPhone = () => self.name == "served-by-phone";

// At the table, a move need not wait for the page to draw where the worker's own sockets are safe. No browser on an
// iPhone has these names. On a published site the page also tells the date as each socket opens.
const usesOwnSockets = self.isServedByPhone() && /(Chrome|Firefox)\//.test(navigator.userAgent);
self.WebSocket = usesOwnSockets ? OwnSocket : PageSocket;

let link;
const loadLink = () => (link ??= import("./uttt_web_link.js").then(async (part) => (await part.default(), part)));
self.startLink = async (...values) => (await loadLink()).PhoneDialler.start(...values);
// A page from a friend's phone is going to need it.
if (self.isServedByPhone()) loadLink();
