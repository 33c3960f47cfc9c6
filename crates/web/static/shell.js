// What the Tauri shell is to the app: it runs the core, in one tab at a time, and relays.
window.browserShell = (() => {
  const LOCK = "uttt";
  // A page that is being reloaded may hold the lock for a moment longer.
  const LOCK_PATIENCE_MS = 700;
  const folder = document.currentScript.src;
  // No URL tells a phone from a static host, so a phone's server (crates/site) marks the page.
  const isServedByPhone = document.documentElement.hasAttribute("data-served-by-phone");
  const tabs = new BroadcastChannel(LOCK);
  const earlyEvents = [];
  let tell = (json) => earlyEvents.push(json);
  const earlyRequests = [];
  let ask = (json) => earlyRequests.push(json);
  let wantsScreenOn = false;
  let screenLock = null;

  // The service worker's copy of the page has none.
  const firstPaint = document.getElementById("first-paint");
  const name = isServedByPhone ? "served-by-phone" : firstPaint ? "core" : "stored-core";
  const core = new Worker(new URL("core.js", folder), { type: "module", name });
  const isFirstVisit = (async () => !!firstPaint && !(await indexedDB.databases()).length)().catch(() => false);
  // On a first visit the main screen can do without the core for a while, so the pages get the whole connection first.
  isFirstVisit.then((isFirst) => (isFirst && !location.hash) || core.postMessage({}));

  const isWelcome = !location.hash && !isServedByPhone && navigator.language.startsWith("en");
  firstPaint?.classList.toggle("wordless", !isWelcome);
  let tappedEarly;
  firstPaint?.addEventListener("click", ({ target }) => (tappedEarly = target.closest("[data-for]")?.dataset.for));
  let hasOpenedGame = false;
  let needsEngine = isServedByPhone;

  // The core's WebSockets. core.js says why they are here.
  const sockets = new Map();
  // A page may not read a mailbox's date, so it asks its own site. A friend's phone is no better than this one.
  let dateAsked = null;
  const siteDate = async () => {
    if (isServedByPhone) return null;
    dateAsked ??= fetch(location.pathname, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(1000) })
      .then(({ headers }) => Date.parse(headers.get("Date")) / 1000 + Number(headers.get("Age")), () => null)
      .finally(() => (dateAsked = null));
    return dateAsked;
  };
  const openSocket = (id, url) => {
    const date = siteDate();
    // A mailbox's first words must not overtake its opening.
    let reported = date;
    const report = ({ type, data }) => {
      if (type == "close") sockets.delete(id);
      reported = reported.then(async () => core.postMessage({ socket: id, type, data: type == "open" ? await date : data }));
    };
    try {
      const socket = Object.assign(new WebSocket(url), { binaryType: "arraybuffer" });
      ["open", "message", "close"].forEach((type) => socket.addEventListener(type, report));
      sockets.set(id, socket);
    } catch {
      // As for a `ws://` address on an https page.
      report({ type: "close" });
    }
  };
  const onSocketCall = ({ socket, call, url, data }) => {
    if (call == "open") openSocket(socket, url);
    if (call == "send") sockets.get(socket)?.send(data);
    if (call == "close") sockets.get(socket)?.close();
  };
  const endCore = () => {
    core.terminate();
    sockets.forEach((socket) => socket.close());
  };
  const stop = (code) => {
    endCore();
    tell(JSON.stringify({ type: "unavailable", problem: { code } }));
  };
  core.onmessage = ({ data }) => (typeof data == "string" ? tell(data) : onSocketCall(data));
  core.onerror = () => stop("partMissing");
  tabs.onmessage = () => stop("otherTab");

  // Plain http has no locks, so there the newest tab takes over.
  new Promise((resolve) => {
    if (!navigator.locks) return resolve();
    const holdForGood = () => new Promise(() => resolve());
    const waitForIt = () => navigator.locks.request(LOCK, { signal: AbortSignal.timeout(LOCK_PATIENCE_MS) }, holdForGood);
    navigator.locks
      // A busy phone may be slow to grant even a free lock, so only one that is held is waited for with a limit.
      .request(LOCK, { ifAvailable: true }, (lock) => (lock ? holdForGood() : waitForIt()))
      // Where storage is refused, so are locks. The core says so.
      .catch((error) => (error.name == "SecurityError" ? resolve() : stop("otherTab")));
  }).then(() => {
    tabs.postMessage("taken");
    ask = (json) => core.postMessage(json);
    earlyRequests.splice(0).forEach((json) => ask(json));
    addEventListener("online", () => core.postMessage({ isOnline: true }));
  });

  const holdScreen = async () => {
    (await screenLock)?.release();
    // A hidden page, or a phone that saves power, is refused.
    screenLock = wantsScreenOn ? navigator.wakeLock?.request("screen").catch(() => null) : null;
  };
  document.addEventListener("visibilitychange", holdScreen);
  // WebKit gives the lock only just after a tap.
  addEventListener("click", async () => wantsScreenOn && ((await screenLock)?.released ?? true) && holdScreen());
  // A worker that is frozen in the browser's own cache could hold the database against the next page.
  addEventListener("pagehide", endCore);
  // A page that comes back from there has lost its sockets, and may have missed moves.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  return {
    isServedByPhone: () => isServedByPhone,
    subscribe(listener) {
      tell = listener;
      earlyEvents.splice(0).forEach((json) => listener(json));
    },
    request: (json) => void ask(json),
    takeOver() {
      const reload = () => location.reload();
      return navigator.locks ? navigator.locks.request(LOCK, { steal: true }, reload) : reload();
    },
    isFirstVisit: () => isFirstVisit,
    removeFirstPaint() {
      firstPaint?.remove();
      // The pages are still drawing themselves.
      if (tappedEarly) setTimeout(() => document.getElementById(tappedEarly)?.click());
    },
    onGameOpened() {
      if (hasOpenedGame) return;
      hasOpenedGame = true;
      // Firefox asks the player, so this waits until there is something to keep.
      navigator.storage?.persist?.().catch(console.warn);
    },
    // Any sooner, the download would hold up the host's answer to a request for a seat.
    onGameBegun() {
      if (!needsEngine) return;
      needsEngine = false;
      // Plain http has no service worker. With these in its cache, a review works after the host has gone.
      for (const file of ["jobs.js", "uttt_web_jobs.js", "uttt_web_jobs_bg.wasm"]) {
        fetch(new URL(file, folder), { priority: "low" }).then((answer) => answer.blob(), console.warn);
      }
    },
    // True only once, and never where the browser has promised to keep the storage.
    async takeStorageWarning() {
      if ((await navigator.storage?.persisted?.()) || localStorage.getItem("warned")) return false;
      localStorage.setItem("warned", "yes");
      return true;
    },
    keepScreenOn(isWanted) {
      wantsScreenOn = isWanted;
      holdScreen();
    },
    saveFile(download, text) {
      const link = Object.assign(document.createElement("a"), { download });
      link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
      link.click();
    },
  };
})();
