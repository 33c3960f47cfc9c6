// Stands where Tauri's own script would, and carries the same commands to `uttt pipe`.
(() => {
  const socket = new WebSocket(`ws://${location.host}/pipe`);
  const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
  class Channel {
    constructor(onmessage) {
      this.onmessage = onmessage;
    }
  }
  // A test can hold the page's requests back, to act before the core has started on them.
  let unsent = null;
  window.holdRequests = () => (unsent = []);
  window.releaseRequests = () => {
    unsent.forEach((json) => socket.send(json));
    unsent = null;
  };
  const commands = {
    subscribe: ({ events }) => {
      // A test can hold the core's events back, as a slow phone would, to act before they arrive.
      let held = null;
      socket.onmessage = (message) => (held ? held.push(message.data) : events.onmessage(message.data));
      window.holdEvents = () => (held = []);
      window.heldEvents = () => held.map((json) => JSON.parse(json));
      window.releaseEvents = () => {
        const late = held;
        held = null;
        late.forEach((json) => events.onmessage(json));
      };
      window.fromShell = (event) => events.onmessage(JSON.stringify(event));
    },
    request: ({ json }) => {
      requests.push(JSON.parse(json));
      if (unsent) unsent.push(json);
      else socket.send(json);
    },
    // There is no Android here, so calls to it are only noted, and answered as the test has set.
    ask_phone: ({ json }) => (phoneCalls.push(JSON.parse(json)), window.phoneAnswer),
  };
  const invoke = (command, values) => opened.then(() => commands[command](values));
  window.__TAURI__ = { core: { Channel, invoke } };
  // A page kept in the back-forward cache would hold on to the core.
  addEventListener("pagehide", () => socket.close());
  window.requests = [];
  window.phoneCalls = [];
})();
